// Summing up measurements.

const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

export const median = (values) => quantile(values, 0.5);

export const report = (name, figure) => console.log(`${name}: ${figure}`);

export const describeDelays = (delays) =>
  `median ${median(delays).toFixed(1)} ms, p95 ${quantile(delays, 0.95).toFixed(1)} ms`;
