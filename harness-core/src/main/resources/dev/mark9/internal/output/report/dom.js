// Elements and tables. Strings become text nodes and nothing else, so no name or value can turn into markup.

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(child => child != null));
  return node;
}

function table(header, rows) {
  return element('div', {className: 'scroll'}, element('table', {}, element('thead', {}, header), element('tbody', {}, rows)));
}

// One block of a page that was laid out for the text formats too.
function block(content) {
  if (content.lines) {
    return element('p', {}, content.lines.flatMap((line, i) => i ? [element('br'), line] : [line]));
  } else if (!content.header) {
    return element('div', {}, element('h3', {}, content.title), content.text ? element('pre', {}, content.text) : null);
  }
  const row = (tag, cells, className) =>
    element('tr', {className}, cells.map((cell, i) => element(tag, {className: content.left[i] ? 'left' : ''}, cell)));
  return table(row('th', content.header, ''), content.rows.map(each => row('td', each.cells, each.tone)));
}

function section(id, title, ...children) {
  return element('section', {id}, element('h2', {}, title), ...children);
}

// The first few of many, and a button for the rest.
function firstFew(items, count, draw) {
  const grid = element('div', {className: 'charts'}, items.slice(0, count).map(draw));
  const more = element('button', {className: 'more'}, `Show all ${items.length}`);
  more.onclick = () => {
    grid.append(...items.slice(count).map((item, i) => draw(item, count + i)));
    more.remove();
  };
  return element('div', {}, grid, items.length > count ? more : null);
}

const digits = value => String(Number(value.toPrecision(3)));

function time(ns) {
  const unit = Math.max(0, Math.min(3, Math.floor(Math.log10(ns * 1.0001) / 3)));
  return `${digits(ns / 1000 ** unit)} ${['ns', 'µs', 'ms', 's'][unit]}`;
}

function count(value) {
  const unit = Math.max(0, Math.min(3, Math.floor(Math.log10(value * 1.0001) / 3)));
  return digits(value / 1000 ** unit) + ['', 'k', 'M', 'G'][unit];
}
