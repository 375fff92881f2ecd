// Four seats of Boomtable, each on its own stream or socket.
const { randomUUID } = require('node:crypto');
const { WebSocket } = require('ws');
const { follow, post } = require('./http');

const NEW_GAME = { ruleset: 'go_boom', seats: [0, 1, 2, 3].map((seat) => ({ name: `p${seat}` })), auto_deal: true };
const TURN_CLOCK = { turn_timeout_ms: 600_000 };

class Seat {
  game = { version: -1 };

  hear(update) {
    this.game = update.game;
    this.wake?.();
  }

  choose() {
    const moves = this.game.you.legal_moves;
    return { move: moves[Math.floor(Math.random() * moves.length)], expected_version: this.game.version };
  }

  async reach(version) {
    while (this.game.version < version) await new Promise((resolve) => (this.wake = resolve));
  }
}

class HttpSeat extends Seat {
  constructor(port, path, token) {
    Object.assign(super(), { port, path, token });
    this.close = follow(port, `${path}/stream`, token, (update) => this.hear(update));
  }

  send(headers) {
    return post(this.port, `${this.path}/moves`, this.choose(), this.token, headers);
  }
}

class KeyedSeat extends HttpSeat {
  send() {
    return super.send({ 'idempotency-key': randomUUID() });
  }
}

class SocketSeat extends Seat {
  constructor(port, path, token) {
    super();
    this.socket = new WebSocket(`ws://127.0.0.1:${port}${path}/socket`);
    this.socket.on('open', () => this.socket.send(JSON.stringify({ type: 'hello', token })));
    this.socket.on('message', (text) => {
      const { type, data } = JSON.parse(text);
      if (type === 'problem') throw new Error(data.detail);
      this.hear(data);
    });
  }

  send() {
    this.socket.send(JSON.stringify({ type: 'move', id: this.game.version, ...this.choose() }));
  }

  close() {
    this.socket.close();
  }
}

const WAYS = { plain: [HttpSeat, {}], keyed: [KeyedSeat, TURN_CLOCK], socket: [SocketSeat, TURN_CLOCK] };

class Table {
  constructor(port, way) {
    this.port = port;
    [this.Seat, this.setup] = WAYS[way];
  }

  async open() {
    const { game, seat_tokens: tokens } = await post(this.port, '/v1/games', { ...NEW_GAME, ...this.setup });
    this.seats = tokens.map(({ token }) => new this.Seat(this.port, `/v1/games/${game.id}`, token));
    await Promise.all(this.seats.map((seat) => seat.reach(game.version)));
  }

  async playGame(onMove) {
    await this.open();
    let { game } = this.seats[0];
    while (game.status === 'playing') {
      const seat = this.seats[game.to_act[0]];
      await seat.reach(game.version);
      const sent = performance.now();
      // As with the peers, a move counts when the mover's own stream or socket shows it. A refusal ends the run.
      seat.send();
      await seat.reach(game.version + 1);
      onMove(performance.now() - sent);
      game = seat.game;
    }
    this.seats.forEach((seat) => seat.close());
  }
}

module.exports = { Table };
