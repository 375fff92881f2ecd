// Usage: node load.js <plain|keyed|socket|boardgame-io|colyseus> <port> <tables>
// Each table creates and plays games back to back, with no time to think.
const { setTimeout: sleep } = require('node:timers/promises');
const { begin, report } = require('./timing');

const PEERS = ['boardgame-io', 'colyseus'];
const WARMUP_MS = 3000;
const MEASURE_MS = 10000;

async function load(side, port, tables) {
  const { Table } = require(PEERS.includes(side) ? `./${side}/table` : './table');
  let [latencies, games] = [[], 0];
  const keepPlaying = async (table) => {
    for (;; games++) await table.playGame((ms) => latencies.push(ms));
  };
  for (let count = 0; count < tables; count++) keepPlaying(new Table(port, side));
  await sleep(WARMUP_MS);
  [latencies, games] = [[], 0];
  const began = begin();
  await sleep(MEASURE_MS);
  report(began, latencies, { games });
}

load(process.argv[2], Number(process.argv[3]), Number(process.argv[4]));
