// Charts, on uPlot. A log axis is a linear one over logarithms, which also copes with ranges of under a decade.

const colour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const hue = i => `c${i % 8}`;
const plots = new Map();

matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => plots.forEach(plot => plot.redraw(true, true)));

function logTicks(low, high, most) {
  const within = ticks => ticks.filter(tick => tick >= low && tick <= high);
  if (high - low < 0.7) {
    const rough = (10 ** high - 10 ** low) / most;
    const step = [1, 2, 5, 10].map(m => m * 10 ** Math.floor(Math.log10(rough))).find(size => size >= rough);
    return within(Array.from({length: most + 2}, (_, i) => Math.log10((Math.floor(10 ** low / step) + i) * step)));
  }
  const decades = Array.from({length: Math.ceil(high) - Math.floor(low) + 1}, (_, i) => Math.floor(low) + i);
  const fine = within(decades.flatMap(decade => [1, 2, 5].map(m => decade + Math.log10(m))));
  return fine.length <= most + 1 ? fine : within(decades).filter((_, i, all) => i % Math.ceil(all.length / (most + 1)) === 0);
}

// An axis is {label, log, format, whole, hidden}.
function axis(spec, horizontal) {
  const line = {stroke: () => colour('line'), width: 1};
  const options = {
    show: !spec.hidden, label: spec.label + (spec.log ? ' (log scale)' : ''), labelFont: '12px system-ui', labelSize: 18,
    font: '11px system-ui', size: horizontal ? 30 : 62, stroke: () => colour('faint'), grid: line, ticks: {...line, size: 4},
    values: (_, ticks) => ticks.map(tick => spec.format(spec.log ? 10 ** tick : tick)),
  };
  if (spec.log) {
    options.splits = (plot, _, low, high) => logTicks(low, high, Math.max(3, Math.floor(horizontal ? plot.width / 110 : plot.height / 50)));
  } else if (spec.whole) {
    Object.assign(options, {incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000], space: 80});
  }
  return options;
}

function padded(values, log) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const margin = Math.max((high - low) * 0.05, log ? 0.01 : 1e-9);
  return [low - margin, high + margin];
}

// A series is {name, colour, points: [{x, y, low, high}], line, dots}; a shade is a stretch [from, to] of x.
function chart({title, x, y, series, shades = [], height = 260, key = true}) {
  const place = (spec, value) => spec.log ? Math.log10(value) : value;
  const drawn = series.filter(each => each.points.length);
  if (!drawn.length) {
    return null;
  }
  const xs = [...new Set(drawn.flatMap(each => each.points.map(point => point.x)))].sort((a, b) => a - b);
  const columns = drawn.map(each => new Map(each.points.map(point => [point.x, point])));
  // A very wide interval runs off the chart instead of flattening it.
  const ys = drawn.flatMap(each => each.points.flatMap(point => point.low ? [Math.max(point.low, point.y / 2), Math.min(point.high, point.y * 2)] : [point.y]));
  const reading = element('div', {className: 'reading'});
  const holder = element('div', {role: 'img', ariaLabel: `${title || 'Chart'}: ${y.label} by ${x.label}`});

  const within = paint => plot => {
    plot.ctx.save();
    plot.ctx.beginPath();
    plot.ctx.rect(plot.bbox.left, plot.bbox.top, plot.bbox.width, plot.bbox.height);
    plot.ctx.clip();
    paint(plot.ctx, plot.bbox, value => plot.valToPos(place(x, value), 'x', true), value => plot.valToPos(place(y, value), 'y', true));
    plot.ctx.restore();
  };
  const shade = within((pen, box, across) => {
    pen.fillStyle = colour('shade');
    shades.forEach(([from, to]) => pen.fillRect(across(from), box.top, across(to) - across(from), box.height));
  });
  const errorBars = within((pen, _, across, down) => drawn.forEach(each => {
    const cap = 3 * devicePixelRatio;
    pen.strokeStyle = colour(each.colour);
    pen.lineWidth = devicePixelRatio;
    pen.beginPath();
    for (const point of each.points.filter(one => one.low)) {
      pen.moveTo(across(point.x), down(point.low));
      pen.lineTo(across(point.x), down(point.high));
      for (const end of [point.low, point.high]) {
        pen.moveTo(across(point.x) - cap, down(end));
        pen.lineTo(across(point.x) + cap, down(end));
      }
    }
    pen.stroke();
  }));
  const read = plot => {
    const at = xs[plot.cursor.idx];
    const values = y.hidden ? [] : drawn.flatMap((each, i) => columns[i].has(at) ? [`${each.name}: ${y.format(columns[i].get(at).y)}`] : []);
    reading.textContent = at === undefined ? '' : [x.format(at), ...values].join(' · ');
  };
  const options = {
    height, legend: {show: false}, cursor: {y: false, drag: {x: false}}, padding: [8, 28, 0, y.hidden ? 28 : 0],
    scales: {x: {time: false, range: () => padded(xs.map(value => place(x, value)), x.log)}, y: {range: () => padded(ys.map(value => place(y, value)), y.log)}},
    axes: [axis(x, true), axis(y, false)],
    series: [{}, ...drawn.map(each => ({
      stroke: () => colour(each.colour), width: 1.5, spanGaps: true, ...(each.line ? {} : {paths: () => null}),
      points: {show: Boolean(each.dots), size: 5, fill: () => colour(each.colour)},
    }))],
    hooks: {drawClear: [shade], draw: [errorBars], setCursor: [read]},
  };
  const data = [xs.map(value => place(x, value)), ...columns.map(column => xs.map(at => column.has(at) ? place(y, column.get(at).y) : null))];
  const observer = new ResizeObserver(() => {
    if (!holder.isConnected) {
      plots.get(holder)?.destroy();
      plots.delete(holder);
      observer.disconnect();
    } else if (plots.has(holder)) {
      plots.get(holder).setSize({width: holder.clientWidth, height});
    } else {
      plots.set(holder, new uPlot({...options, width: holder.clientWidth}, data, holder));
    }
  });
  holder.style.height = `${height}px`;
  observer.observe(holder);
  return element('div', {className: 'chart'}, title ? element('h3', {}, title) : null, holder, key ? legend(drawn) : null, reading);
}

function legend(series) {
  return element('div', {className: 'key'},
    series.map(each => element('span', {}, element('i', {style: `background: var(--${each.colour})`}), each.name)));
}

const timeAxis = {label: 'time/op', log: true, format: time};
