// The page of a run, or of a history.

function overview(rows, show) {
  const columns = [
    {title: 'case', left: true, order: row => row.name, cell: row => element('button', {title: row.label, onclick: () => choose(row, true)}, row.name)},
    {title: 'result', order: row => row.ns?.value, cell: row => row.figure},
    {title: 'interval', order: row => row.ns && row.ns.high / row.ns.value, cell: row => row.interval},
    {title: 'with GC', order: row => row.withGcNs, cell: row => row.withGc},
    {title: 'alloc/op', order: row => row.bytes, cell: row => row.alloc},
    {title: 'vs baseline', left: true, order: row => row.ratio, cell: row => element('span', {className: row.verdict ?? ''}, row.standing), needed: row => row.standing},
    {title: 'rank', left: true, order: row => row.rank, cell: row => row.rank, needed: row => row.rank},
    {title: 'warnings', left: true, order: row => row.flags.join(), cell: row => element('span', {className: row.ns ? 'doubtful' : 'failed'}, row.flags.join(', '))},
  ].filter(column => !column.needed || rows.some(column.needed));
  const lines = new Map(rows.map(row => [row, element('tr', {}, columns.map(column => element('td', {className: column.left ? 'left' : ''}, column.cell(row))))]));
  const choose = (row, scroll) => {
    lines.forEach((line, each) => line.classList.toggle('chosen', each === row));
    return show(row, scroll);
  };
  const collator = new Intl.Collator('en', {numeric: true});
  const heads = columns.map(column => {
    const head = element('th', {className: column.left ? 'left' : ''}, element('button', {}, column.title));
    head.onclick = () => {
      const sign = head.ariaSort === 'ascending' ? -1 : 1;
      heads.forEach(other => other.ariaSort = other !== head ? null : sign > 0 ? 'ascending' : 'descending');
      const compare = (a, b) => a === undefined || b === undefined ? (a === undefined) - (b === undefined) : sign * (typeof a === 'string' ? collator.compare(a, b) : a - b);
      grid.querySelector('tbody').append(...[...rows].sort((a, b) => compare(column.order(a), column.order(b))).map(row => lines.get(row)));
    };
    return head;
  });
  const grid = Object.assign(table(element('tr', {}, heads), [...lines.values()]), {id: 'overview'});
  const filter = element('input', {type: 'search', placeholder: 'Filter by name, verdict or warning', ariaLabel: 'Filter'});
  filter.oninput = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    lines.forEach((line, row) => line.hidden = !words.every(word => [row.label, row.standing, ...row.flags].join(' ').toLowerCase().includes(word)));
  };
  return {view: section('cases', 'Cases', filter, grid), choose};
}

// What several names all have, such as their class or a parameter's value, and a function that leaves that out of one.
function sharedPart(names) {
  const parts = name => name.split(/(?<=^[^ ]*\.)|(?= [^ =]+=)/);
  const common = names.length < 2 ? [] : parts(names[0]).filter(part => names.every(name => parts(name).includes(part)));
  const rest = name => parts(name).filter(part => !common.includes(part)).join('').trim();
  return names.every(rest) ? {shared: common.join('').replace(/\.( |$)/, '$1').trim(), brief: rest} : {shared: '', brief: name => name};
}

// Each ratio with its interval on one log scale, over the band of differences too small to count.
function comparisons(every, show) {
  const all = every.filter(each => each.word !== 'unchanged');
  const unchanged = every.filter(each => each.word === 'unchanged');
  const reach = 1.15 * Math.max(0.01, ...all.map(each => Math.max(Math.abs(Math.log(each.ratio.value)) * 1.2, 2 * Math.log(1 + each.threshold),
    Math.min(0.4, Math.max(-Math.log(each.ratio.low), Math.log(each.ratio.high))))));
  const at = ratio => Math.max(0, Math.min(100, 50 + 50 * Math.log(ratio) / reach));
  const bar = (className, low, high) => element('i', {className, style: `left: ${at(low)}%;` + (high ? `width: ${at(high) - at(low)}%` : '')});
  const cells = (tag, ...contents) => element('tr', {}, contents.map(content => element(tag, {className: 'left'}, content)));
  const {shared, brief} = sharedPart(all.map(each => each.name));
  const baselines = new Set(all.map(each => each.baseline));
  const ifSeveral = content => baselines.size > 1 ? [content] : [];
  return section('comparisons', 'Comparisons',
    element('p', {}, `${shared && `All are of ${shared}. `}The change in time${baselines.size === 1 ? ` against ${[...baselines]}` : ''}, with GC, on a log scale. The grey band is the threshold.`),
    !all.length ? null : table(cells('th', 'case', 'verdict', 'change', 'faster | slower', ...ifSeveral('baseline')), all.map(each => cells('td',
      each.detail ? element('button', {title: each.name, onclick: () => show(each, true)}, brief(each.name)) : brief(each.name),
      element('span', {className: each.verdict}, each.word + (each.reason && `: ${each.reason}`)), each.text,
      element('div', {className: `forest ${each.verdict}`}, bar('band', 1 / (1 + each.threshold), 1 + each.threshold), bar('reach', each.ratio.low, each.ratio.high), bar('dot', each.ratio.value)),
      ...ifSeveral(each.baseline)))),
    unchanged.length ? element('details', {}, element('summary', {}, `${unchanged.length} unchanged, and not measured`), block({lines: unchanged.map(each => each.name)})) : null);
}

function sweepChart(sweep) {
  return chart({
    title: sweep.title, height: 320, y: sweep.work ? {label: 'work', log: true, format: count} : sweep.throughput ? {label: 'operations a second', format: count} : timeAxis,
    x: {label: sweep.parameter, log: true, format: count},
    series: sweep.series.map((each, i) => ({
      name: each.name, colour: hue(i), line: true, dots: true,
      points: each.x.map((x, k) => ({x, y: each.y[k].value, low: each.y[k].low, high: each.y[k].high})),
    })),
  });
}

// A place on the page that shows one item at a time.
function slot(draw) {
  const place = element('div');
  const show = async (item, scroll) => {
    place.replaceChildren(await draw(item));
    if (scroll) {
      place.scrollIntoView();
    }
  };
  return {place, show};
}

// A gate's verdict is a banner, in a colour and with a word.
function headline(model) {
  const word = {good: 'Pass', bad: 'Fail', doubtful: 'Not judged'}[model.tone];
  return element('p', {id: 'headline', className: model.tone, title: word ?? ''}, model.headline);
}

async function runPage(model, main) {
  const shown = slot(caseView);
  const change = slot(changeView);
  const cases = overview(model.cases, shown.show);
  const sweeps = firstFew(model.sweeps, 6, sweepChart);
  sweeps.firstChild.className = '';
  main.append(...[
    model.headline && headline(model),
    change.place,
    model.comparisons.length && comparisons(model.comparisons, change.show),
    model.counters.length && section('counters', 'Counters', model.counters.map(block)),
    model.cases.length && cases.view,
    model.sweeps.length && section('sweeps', 'Sweeps', sweeps, model.scaling.map(block)),
    shown.place,
    section('environment', 'Environment', model.environment.map(block)),
  ].filter(Boolean));
  // A gate opens on its verdict, so what was compared comes after that.
  (document.getElementById('comparisons') && model.headline ? document.getElementById('comparisons') : main.firstChild).after(block({lines: model.heading}));
  if (model.comparisons[0]?.detail) {
    await change.show(model.comparisons[0], false);
  }
  if (model.cases.length) {
    await cases.choose(model.cases[0], false);
  }
}

function historyPage(model, main) {
  const findings = name => model.findings.filter(finding => finding.name === name);
  const draw = series => chart({
    title: series.name, height: 220, key: false, y: timeAxis,
    x: {label: 'run', whole: true, format: run => model.runs[run]?.slice(0, 12) ?? ''},
    shades: findings(series.name).map(finding => [finding.before, finding.after]),
    series: [{name: 'time', colour: 'c0', line: true, dots: true,
      points: series.runs.map((x, i) => ({x, y: series.ns[i], low: series.ns[i] / (1 + series.relativeErrors[i]), high: series.ns[i] * (1 + series.relativeErrors[i])}))}],
  });
  const ordered = [...model.series].sort((a, b) => findings(b.name).length - findings(a.name).length);
  const charts = element('div');
  const filter = element('input', {type: 'search', placeholder: 'Filter by name', ariaLabel: 'Filter'});
  filter.oninput = () => charts.replaceChildren(firstFew(ordered.filter(series => series.name.toLowerCase().includes(filter.value.toLowerCase())), 24, draw));
  filter.oninput();
  main.append(...model.blocks.map(block), section('charts', 'Charts', element('p', {}, 'Findings are shaded.'), filter, charts));
}

// Counts without times.
async function workPage(model, main) {
  const shown = slot(async work => section('work', work.name, workGraph(await unpack(work.detail))));
  const chooser = element('select', {ariaLabel: 'Case', onchange: () => shown.show(model.works[chooser.selectedIndex], false)},
    model.works.map(work => element('option', {}, work.name)));
  const blocks = model.blocks.map(block);
  const top = model.blocks.findIndex(each => each.header) + 1;
  main.append(...[model.headline && headline(model), ...(model.sweeps ?? []).map(sweepChart), ...blocks.slice(0, top),
    model.works.length > 1 && chooser, shown.place, ...blocks.slice(top)].filter(Boolean));
  if (model.works.length) {
    await shown.show(model.works[0], false);
  }
}

const model = JSON.parse(document.getElementById('model').textContent);
Promise.resolve((model.works ? workPage : model.cases ? runPage : historyPage)(model, document.querySelector('main')))
  .then(() => document.body.dataset.ready = Math.round(performance.now()));
