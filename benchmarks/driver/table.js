// Four seats of Boomtable, each on its own stream.
const { randomUUID } = require('node:crypto');
const { follow, post } = require('./http');

const NEW_GAME = { ruleset: 'go_boom', seats: [0, 1, 2, 3].map((seat) => ({ name: `p${seat}` })), auto_deal: true };

class Seat {
  constructor(port, path, token) {
    Object.assign(this, { port, path, token, game: { version: -1 } });
    this.close = follow(port, `${path}/stream`, token, (update) => {
      this.game = update.game;
      this.wake?.();
    });
  }

  send(keyed) {
    const moves = this.game.you.legal_moves;
    const body = { move: moves[Math.floor(Math.random() * moves.length)], expected_version: this.game.version };
    return post(this.port, `${this.path}/moves`, body, this.token, keyed && { 'idempotency-key': randomUUID() });
  }

  async reach(version) {
    while (this.game.version < version) await new Promise((resolve) => (this.wake = resolve));
  }
}

class Table {
  constructor(port, keyed = false) {
    Object.assign(this, { port, keyed });
  }

  async open() {
    const { game, seat_tokens: tokens } = await post(this.port, '/v1/games', NEW_GAME);
    this.seats = tokens.map(({ token }) => new Seat(this.port, `/v1/games/${game.id}`, token));
    await Promise.all(this.seats.map((seat) => seat.reach(game.version)));
  }

  async playGame(onMove) {
    await this.open();
    let { game } = this.seats[0];
    while (game.status === 'playing') {
      const seat = this.seats[game.to_act[0]];
      await seat.reach(game.version);
      const sent = performance.now();
      // As with the peer, a move counts when the mover's own stream shows it. A refusal ends the run.
      seat.send(this.keyed);
      await seat.reach(game.version + 1);
      onMove(performance.now() - sent);
      game = seat.game;
    }
    this.seats.forEach((seat) => seat.close());
  }
}

module.exports = { Table };
