// Usage: node streams.js <plain|socket> <port> <streams> <moves a second>
// Times each move from its sending until each of its table's four streams or sockets shows it.
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { Table } = require('./table');
const { begin, report } = require('./timing');

// Long enough for every stream to have had two heartbeats.
const MEASURE_S = 40;
const OPENED_AT_ONCE = 20;

async function move(table, latencies) {
  const { game } = table.seats[0];
  const sent = performance.now();
  const heard = table.seats.map((seat) => seat.reach(game.version + 1).then(() => latencies.push(performance.now() - sent)));
  await Promise.all([table.seats[game.to_act[0]].send(), ...heard]);
}

async function streams(way, port, count, movesPerS) {
  const tables = Array.from({ length: count / 4 }, () => new Table(port, way));
  for (let from = 0; from < tables.length; from += OPENED_AT_ONCE) {
    await Promise.all(tables.slice(from, from + OPENED_AT_ONCE).map((table) => table.open()));
  }
  begin();
  // Other drivers may still be connecting, and the benchmark says when all are ready.
  await once(process.stdin, 'data');
  const [latencies, moves, began] = [[], [], performance.now()];
  // Moves leave on a fixed schedule, so a stall in the server cannot hide by slowing the driver.
  for (let sent = 0; sent < MEASURE_S * movesPerS; sent++) {
    await sleep(Math.max(began + (sent * 1000) / movesPerS - performance.now(), 0));
    moves.push(move(tables[sent % tables.length], latencies));
  }
  await Promise.all(moves);
  report(began, latencies);
}

streams(process.argv[2], ...process.argv.slice(3).map(Number));
