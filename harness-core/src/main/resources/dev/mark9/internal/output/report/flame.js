// Flame graphs. Stacks are frames joined by semicolons, each with an amount.

function stackTree(sides) {
  const made = name => ({name, amounts: sides.map(() => 0), children: new Map()});
  const root = made('all');
  sides.forEach((stacks, side) => Object.entries(stacks).forEach(([stack, amount]) => {
    root.amounts[side] += amount;
    stack.split(';').reduce((parent, name) => {
      const node = parent.children.get(name) ?? made(name);
      parent.children.set(name, node);
      node.amounts[side] += amount;
      return node;
    }, root);
  }));
  return root;
}

// Widths are those of the first side. The look of a frame is {title, background}.
function drawFlames(root, look) {
  const graph = element('div', {className: 'flame'});
  const frame = (node, parent, top) => element('div', {className: 'frame', style: `width: ${100 * node.amounts[0] / parent.amounts[0]}%`},
    element('button', {title: look(node).title, style: `background: ${look(node).background}`, onclick: () => zoom(node === top ? root : node)},
      node.name.split('.').slice(-2).join('.')),
    element('div', {className: 'frames'}, [...node.children.values()].filter(child => child.amounts[0] > top.amounts[0] / 300).map(child => frame(child, node, top))));
  const zoom = node => graph.replaceChildren(frame(node, node, node));
  zoom(root);
  return graph;
}

const FLAME_HELP = 'Callers are above what they call. Click a frame to zoom in, and again to zoom out.';

function flameGraph(stacks) {
  const root = stackTree([stacks]);
  return element('div', {}, element('h3', {}, 'Flame graph'), element('p', {}, FLAME_HELP), drawFlames(root, node => ({
    title: `${node.name}: ${digits(100 * node.amounts[0] / root.amounts[0])}%`,
    background: `hsl(${/^(java|jdk|sun)\./.test(node.name) ? 48 : 22} 90% ${68 + node.name.length % 4 * 3}%)`,
  })));
}

const OF_TIME = {title: 'Differential flame graph', format: time,
  help: "Widths are the new side's time. The redder a frame, the more of the slowdown is in it; blue became faster."};
const OF_WORK = {title: 'The change in work', format: value => `${count(value)} bytecodes`,
  help: "Widths are the new side's bytecodes, with the JDK's in their callers. The redder a frame, the more it grew; blue shrank."};

// The amounts are for one operation. A frame's colour is its change as a share of the whole change.
function differentialFlameGraph(oldStacks, newStacks, measure) {
  const root = stackTree([newStacks, oldStacks]);
  const growth = node => node.amounts[0] - node.amounts[1];
  return element('div', {}, element('h3', {}, measure.title),
    element('p', {}, `${measure.help} ${FLAME_HELP}`),
    drawFlames(root, node => ({
      title: `${node.name}: ${node.amounts[1] ? measure.format(node.amounts[1]) : 'nothing'} to ${measure.format(node.amounts[0])}`,
      background: `hsl(${growth(node) > 0 ? 4 : 212} 85% ${94 - 30 * Math.min(1, Math.abs(growth(node) / growth(root) || 0))}%)`,
    })));
}
