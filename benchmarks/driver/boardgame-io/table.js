// Four seats of boardgame.io, each on its own WebSocket.
const { io } = require('socket.io-client');
const { post } = require('../http');
const { GoBoom, SEATS, randomMove } = require('./game');

class Seat {
  constructor(port, playerID) {
    this.playerID = playerID;
    this.socket = io(`http://127.0.0.1:${port}/${GoBoom.name}`, {
      transports: ['websocket'], forceNew: true, reconnection: false,
    });
    this.socket.on('update', (matchID, state) => {
      if (matchID !== this.matchID) return;
      this.state = state;
      this.wake?.();
    });
  }

  async join(matchID, credentials) {
    Object.assign(this, { matchID, credentials });
    this.socket.emit('sync', matchID, this.playerID, credentials, SEATS);
    this.state = await new Promise((resolve) => this.socket.once('sync', (_, sync) => resolve(sync.state)));
  }

  send([type, args]) {
    const { playerID, credentials } = this;
    const action = { type: 'MAKE_MOVE', payload: { type, args, playerID, credentials } };
    this.socket.emit('update', action, this.state._stateID, this.matchID, playerID);
  }

  async reach(stateID) {
    while (this.state._stateID < stateID) await new Promise((resolve) => (this.wake = resolve));
  }
}

class Table {
  constructor(port) {
    this.port = port;
    this.seats = Array.from({ length: SEATS }, (_, seat) => new Seat(port, String(seat)));
  }

  async open() {
    const path = `/games/${GoBoom.name}`;
    const { matchID } = await post(this.port, `${path}/create`, { numPlayers: SEATS, setupData: { deals: 1 } });
    const credentials = [];
    for (const { playerID } of this.seats) {
      const joined = await post(this.port, `${path}/${matchID}/join`, { playerID, playerName: `p${playerID}` });
      credentials.push(joined.playerCredentials);
    }
    await Promise.all(this.seats.map((seat, number) => seat.join(matchID, credentials[number])));
  }

  async playGame(onMove) {
    await this.open();
    let { state } = this.seats[0];
    while (!state.ctx.gameover) {
      const seat = this.seats[state.ctx.currentPlayer];
      await seat.reach(state._stateID);
      const sent = performance.now();
      seat.send(randomMove(seat.state.G));
      await seat.reach(state._stateID + 1);
      onMove(performance.now() - sent);
      state = seat.state;
    }
  }
}

module.exports = { Table };
