// One case in full.

const CAUSES = ['gc', 'jit', 'class-loading', 'page-faults', 'preempted', 'busy-core'];
const KINDS = [{name: 'clean', colour: 'c0'}, ...CAUSES.map((name, i) => ({name, colour: ['c1', 'c2', 'c5', 'c4', 'c3', 'c7'][i]}))];

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), character => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

function timeline({timeline: line, name}) {
  const points = (column, wanted) => line.seconds.flatMap((x, i) => column[i] > 0 && wanted(i) ? [{x, y: column[i]}] : []);
  const shades = [];
  line.seconds.forEach((end, i) => {
    if (!line.measured[i] && i > 0 && !line.measured[i - 1]) {
      shades[shades.length - 1][1] = end;
    } else if (!line.measured[i]) {
      shades.push([i ? line.seconds[i - 1] : 0, end]);
    }
  });
  return chart({
    title: name, height: 190, key: false, shades, y: timeAxis,
    x: {label: 'seconds', format: digits},
    series: KINDS.map((kind, k) => ({...kind, dots: true, points: k ? points(line.discardedNs, i => line.cause[i] === kind.name) : points(line.cleanNs, () => true)})).reverse(),
  });
}

// Kernel estimates over the forks' histograms. The far tails are left to the tables, so that the bulk can be seen.
// A fork may bring a colour of its own; then there is no key.
function densities(forks, title = 'Density of clean samples') {
  const quantile = (fork, share) => {
    let left = share * fork.binCounts.reduce((a, b) => a + b);
    return Math.log(fork.binNs.find((_, i) => (left -= fork.binCounts[i]) <= 0));
  };
  const binned = forks.filter(fork => fork.binNs.length);
  if (!binned.length) {
    return null;
  }
  const low = Math.min(...binned.map(fork => quantile(fork, 0.01)));
  const high = Math.max(...binned.map(fork => quantile(fork, 0.98)));
  const least = Math.max(0.002, (high - low) / 80);
  const grid = Array.from({length: 200}, (_, i) => low - 4 * least + i * (high - low + 8 * least) / 199);
  return chart({
    title, x: timeAxis, y: {label: 'density', hidden: true, format: digits}, height: 220, key: forks.length <= 16 && !forks[0].colour,
    series: binned.map(fork => {
      const width = Math.max(least, (quantile(fork, 0.95) - quantile(fork, 0.05)) / 25);
      const total = fork.binCounts.reduce((a, b) => a + b);
      const density = at => fork.binNs.reduce((sum, ns, i) => sum + fork.binCounts[i] * Math.exp(-(((at - Math.log(ns)) / width) ** 2) / 2), 0) / total / width;
      return {name: fork.name, colour: fork.colour ?? hue(forks.indexOf(fork)), line: true, points: grid.map(at => ({x: Math.exp(at), y: density(at)}))};
    }),
  });
}

function percentiles(pairs) {
  return chart({
    title: 'Latency', y: {...timeAxis, label: 'time'}, key: false,
    x: {label: 'percentile (log scale)', whole: true, format: nines => `${Number((100 - 100 / 10 ** nines).toFixed(Math.max(0, Math.ceil(nines) - 1)))}%`},
    series: [{name: 'at most', colour: 'c0', line: true, points: pairs.filter(pair => pair[1] > 0).map(([x, y]) => ({x, y}))}],
  });
}

async function caseView(row) {
  const detail = await unpack(row.detail);
  detail.forks.forEach((fork, i) => fork.name = `Fork ${i + 1}${detail.used.includes(i) ? '' : ' (not used)'}`);
  const timed = detail.forks.filter(fork => fork.timeline.seconds.length > 1);
  return section('case', row.label,
    element('div', {className: 'notes'}, detail.notes.map(block)),
    percentiles(detail.latency),
    densities(detail.forks),
    timed.length ? element('div', {}, element('h3', {}, 'Timelines'),
      element('p', {}, 'Warm-up is shaded. Discarded samples have the colour of their commonest cause.'),
      legend(KINDS), firstFew(timed, 12, timeline)) : null,
    detail.stacks.map(stacks => flameGraph(stacks)),
    detail.tables.map(block));
}
