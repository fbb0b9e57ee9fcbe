// Summing up measurements.

const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

export const median = (values) => quantile(values, 0.5);

export const report = (name, figure) => console.log(`${name}: ${figure}`);

export const spread = (values) =>
  `median ${median(values).toFixed(1)} ms, p95 ${quantile(values, 0.95).toFixed(1)} ms`;

export const describeDelays = (delays) =>
  `${spread(delays.map((it) => it[1]))}. Until the board is changed, ${spread(delays.map((it) => it[0]))}`;
