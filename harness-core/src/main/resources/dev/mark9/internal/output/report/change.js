// One comparison in full: why it is slower, and both sides drawn over each other.

const SIDES = [{name: 'old', colour: 'c0'}, {name: 'new', colour: 'c1'}];

async function changeView(comparison) {
  const detail = await unpack(comparison.detail);
  const overlay = densities(SIDES.flatMap(side => detail[side.name].map(fork => ({...fork, ...side}))), 'Old and new, with a line for each fork');
  return section('change', comparison.name,
    element('p', {}, element('strong', {className: comparison.verdict}, `${comparison.word}, ${comparison.text}`), `: ${detail.summary}`),
    detail.causes.length ? element('ul', {className: 'causes'}, detail.causes.map(causeView)) : null,
    overlay, overlay && legend(SIDES),
    Object.keys(detail.newStacks).length ? differentialFlameGraph(detail.oldStacks, detail.newStacks, OF_TIME) : null,
    workGraph(detail));
}

// A cause's second line, if it has one, is the source that it names.
function causeView(cause) {
  const [text, source] = cause.split('\n');
  return element('li', {}, text, source && element('pre', {}, source.trim()));
}

// Counted work as a flame graph, and as a difference if there is an old side.
function workGraph(detail) {
  return !Object.keys(detail.newWork).length ? null
    : Object.keys(detail.oldWork).length ? differentialFlameGraph(detail.oldWork, detail.newWork, OF_WORK) : flameGraph(detail.newWork);
}
