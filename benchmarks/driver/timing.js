// The drivers speak to the benchmark in lines: `start` as the measuring begins, then one line of JSON.
function begin() {
  console.log('start');
  return performance.now();
}

function report(began, latencies, more) {
  const seconds = (performance.now() - began) / 1000;
  latencies.sort((a, b) => a - b);
  const quantile = (q) => latencies[Math.floor(q * (latencies.length - 1))];
  console.log(JSON.stringify({ count: latencies.length, seconds, p50_ms: quantile(0.5), p99_ms: quantile(0.99), ...more }));
}

// The benchmark reads CPU and memory while everything is still connected, and then closes our input.
process.stdin.on('end', () => process.exit()).resume();

module.exports = { begin, report };
