// Sorting, filtering, readouts, legends and the flame graph's zoom. All texts come from the page, and stay text.
'use strict';

/* exported showChoices */

const widgetSelector = '.sortable, .chart, .flame';
const unitSizes = new Map([
  ['ns', 1e-9], ['µs', 1e-6], ['ms', 1e-3], ['KiB', 2 ** 10], ['MiB', 2 ** 20], ['GiB', 2 ** 30],
]);

// What the reader has chosen, by the widget's place. It outlasts an update of a live page.
const allChoices = new Map();

function choicesOf(widget) {
  const section = widget.closest('section');
  const key = section.id + ' ' + [...section.querySelectorAll(widgetSelector)].indexOf(widget);
  if (!allChoices.has(key)) {
    allChoices.set(key, { search: '', hiddenSeries: new Set(), zoom: [] });
  }
  return allChoices.get(key);
}

// A figure's number in its base unit, or NaN.
function numberIn(cell) {
  const text = [...cell.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data).join('');
  const [, sign, digits, unit] = /([-−]?)(\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?)\s*(\S*)/.exec(text) || [];
  return (sign ? -1 : 1) * parseFloat(String(digits).replace(/,/g, '')) * (unitSizes.get(unit) || 1);
}

// Rows without a figure come last in both directions.
function sortRows(body, heading, descending) {
  const direction = descending ? -1 : 1;
  const cellOf = row => row.cells[heading.cellIndex];
  const byText = (a, b) =>
    direction * cellOf(a).textContent.localeCompare(cellOf(b).textContent, 'en', { numeric: true });
  const numbers = new Map([...body.rows].map(row => [row, numberIn(cellOf(row))]));
  const byNumber = (a, b) =>
    isNaN(numbers.get(a)) - isNaN(numbers.get(b)) || direction * (numbers.get(a) - numbers.get(b)) || 0;
  body.replaceChildren(...[...body.rows].sort(heading.matches('.figure') ? byNumber : byText));
}

function showTable(widget, choices) {
  const body = widget.querySelector('tbody');
  for (const heading of widget.querySelectorAll('th')) {
    heading.removeAttribute('aria-sort');
    if (heading.textContent === choices.column) {
      heading.setAttribute('aria-sort', choices.descending ? 'descending' : 'ascending');
      sortRows(body, heading, choices.descending);
    }
  }
  for (const row of body.rows) {
    row.hidden = !row.cells[0].textContent.toLowerCase().includes(choices.search);
  }
}

function showChart(widget, choices) {
  for (const button of widget.querySelectorAll('.series')) {
    button.setAttribute('aria-pressed', !choices.hiddenSeries.has(button.dataset.colours));
  }
  const colours = [...choices.hiddenSeries].join(' ').split(' ');
  for (const group of widget.querySelectorAll('svg g')) {
    const hidden = ['fill', 'stroke'].some(paint => colours.includes(group.getAttribute(paint)));
    group.classList.toggle('hidden-series', hidden);
  }
}

// Each frame with the names that lead to it. A parent comes before its children.
function framesOf(widget) {
  const path = [];
  return [...widget.querySelectorAll('.frame')].map(element => {
    const [depth, start, width] = ['--depth', '--start', '--width'].map(name => +element.style.getPropertyValue(name));
    path.splice(depth, Infinity, element.firstElementChild.textContent);
    return { element, start, width, path: [...path] };
  });
}

function showFlame(widget, choices) {
  const frames = framesOf(widget);
  const zoomed = frames.find(frame => frame.path.join('\n') === choices.zoom.join('\n')) || { start: 0, width: 1 };
  const view = widget.querySelector('.frames').style;
  view.setProperty('--from', zoomed.start);
  view.setProperty('--span', zoomed.width);

  const matches = name => name.toLowerCase().includes(choices.search);
  let count = 0;
  let width = 0;
  for (const frame of frames) {
    const first = frame.path.findIndex(matches);
    const found = matches(frame.path[frame.path.length - 1]);
    frame.element.classList.toggle('faded', !found);
    count += found ? 1 : 0;
    width += first === frame.path.length - 1 ? frame.width : 0;
  }
  const output = widget.querySelector('output');
  const text = output.dataset.text.replace('%1', count).replace('%2', (100 * width).toFixed(1));
  output.textContent = choices.search && text;
}

function showWidget(widget) {
  const show = widget.matches('.sortable') ? showTable : widget.matches('.chart') ? showChart : showFlame;
  show(widget, choicesOf(widget));
}

function showChoices(page) {
  page.querySelectorAll(widgetSelector).forEach(showWidget);
}

function choose(button, widget) {
  const choices = choicesOf(widget);
  if (button.matches('.series')) {
    if (!choices.hiddenSeries.delete(button.dataset.colours)) {
      choices.hiddenSeries.add(button.dataset.colours);
    }
  } else if (button.matches('.frame')) {
    choices.zoom = framesOf(widget).find(frame => frame.element === button).path;
  } else {
    choices.descending = choices.column === button.textContent ? !choices.descending : button.matches('.figure > *');
    choices.column = button.textContent;
  }
  showWidget(widget);
}

let parsedReadouts = {};

// An area is [x, y, width, height, heading, ...rows], and a row is [colour, label, figure, annotation].
function readoutAt(event) {
  const source = event.target.closest('[data-readouts]');
  if (!source) {
    return undefined;
  }
  if (parsedReadouts.json !== source.dataset.readouts) {
    parsedReadouts = { json: source.dataset.readouts, ...JSON.parse(source.dataset.readouts) };
  }
  const { texts, areas } = parsedReadouts;
  const svg = source.querySelector('svg');
  let area = areas[0];
  if (svg) {
    const box = source.getBoundingClientRect();
    const scale = svg.viewBox.baseVal.width / box.width;
    const x = (event.clientX - box.left) * scale;
    const y = (event.clientY - box.top) * scale;
    area = areas.find(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);
  }
  const hidden = [...choicesOf(source.closest(widgetSelector)).hiddenSeries].map(colours => colours.split(' ')[0]);
  return area && {
    heading: texts[area[4]],
    rows: area.slice(5).map(row => row.map(index => texts[index]))
      .filter(([colour]) => !hidden.some(light => colour.includes(light))),
  };
}

function showReadout(event) {
  const card = document.getElementById('readout');
  const readout = readoutAt(event);
  card.hidden = !readout;
  if (!readout) {
    return;
  }
  const table = document.createElement('table');
  for (const [colour, ...texts] of readout.rows) {
    const row = table.insertRow();
    texts.forEach(text => row.insertCell().append(text));
    const swatch = document.createElement('i');
    swatch.className = 'swatch';
    swatch.style.cssText = colour;
    row.cells[0].prepend(swatch);
  }
  card.replaceChildren(readout.heading, table);

  // It stays in view, and above a finger.
  const gap = 14;
  const { offsetWidth: width, offsetHeight: height } = card;
  const fitsBelow = event.pointerType !== 'touch' && event.clientY + gap + height < innerHeight;
  const fitsRight = event.clientX + gap + width < document.documentElement.clientWidth;
  card.style.left = Math.max(fitsRight ? event.clientX + gap : event.clientX - gap - width, 8) + 'px';
  card.style.top = Math.max(fitsBelow ? event.clientY + gap : event.clientY - 2 * gap - height, 8) + 'px';
}

document.documentElement.classList.add('scripted');
showChoices(document);
document.addEventListener('pointermove', showReadout);
document.addEventListener('pointerdown', showReadout);
document.addEventListener('scroll', () => { document.getElementById('readout').hidden = true; });
document.addEventListener('click', event => {
  const button = event.target.closest('button');
  if (button) {
    choose(button, button.closest(widgetSelector));
  }
});
document.addEventListener('input', event => {
  const widget = event.target.closest(widgetSelector);
  choicesOf(widget).search = event.target.value.trim().toLowerCase();
  showWidget(widget);
});
