// Four seats of Colyseus, each on its own WebSocket.
const { Client } = require('@colyseus/sdk');

class Seat {
  constructor(room) {
    Object.assign(this, { room, view: { version: -1 } });
    room.onMessage('view', (view) => {
      this.view = view;
      this.wake?.();
    });
    room.send('look');
  }

  async reach(version) {
    while (this.view.version < version) await new Promise((resolve) => (this.wake = resolve));
    return this.view;
  }
}

class Table {
  constructor(port) {
    this.client = new Client(`ws://127.0.0.1:${port}`);
  }

  async playGame(onMove) {
    const first = await this.client.create('go_boom', { seat: 0 });
    const others = await Promise.all([1, 2, 3].map((seat) => this.client.joinById(first.roomId, { seat })));
    const seats = [first, ...others].map((room) => new Seat(room));
    let view = await seats[0].reach(0);
    while (view.winner === null) {
      const seat = seats[view.turn];
      const { legal } = await seat.reach(view.version);
      const sent = performance.now();
      seat.room.send('move', legal[Math.floor(Math.random() * legal.length)]);
      view = await seat.reach(view.version + 1);
      onMove(performance.now() - sent);
    }
    seats.forEach(({ room }) => room.leave());
  }
}

module.exports = { Table };
