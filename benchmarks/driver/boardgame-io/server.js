// Go Boom on boardgame.io and Postgres. Prints the free loopback port that it has taken.
const { Server } = require('boardgame.io/server');
const { PostgresStore } = require('bgio-postgres');
const { GoBoom } = require('./game');

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false });

process.stdin.on('end', () => process.exit()).resume(); // never outlive the benchmark
Server({ games: [GoBoom], db, origins: [] })
  .run({ port: { host: '127.0.0.1', port: 0 } })
  .then(({ appServer }) => console.log(appServer.address().port));
