// Follows report.js on the page of `serve`. It fetches the page again, and changes only what differs.

/* global showChoices */

let fetchedAt = performance.now();

// The nodes that stay keep their scrolling, focus and selection.
function updateNode(node, fresh) {
  if (node.nodeName !== fresh.nodeName) {
    node.replaceWith(fresh);
  } else if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== fresh.data) {
      node.data = fresh.data;
    }
  } else if (!node.isEqualNode(fresh)) {
    node.getAttributeNames().filter(name => !fresh.hasAttribute(name)).forEach(name => node.removeAttribute(name));
    for (const { namespaceURI, name, value } of fresh.attributes) {
      node.setAttributeNS(namespaceURI, name, value);
    }
    updateChildren(node, fresh);
  }
}

// Sections come and go, so they are matched by their ids. All other nodes are matched by their order.
function updateChildren(parent, freshParent) {
  const freshNodes = [...freshParent.childNodes];
  const idOf = node => (node && node.nodeName === 'SECTION' ? node.id : '');
  [...parent.children].filter(child => idOf(child) && !freshNodes.some(fresh => idOf(fresh) === child.id))
    .forEach(child => child.remove());
  let node = parent.firstChild;
  for (const fresh of freshNodes) {
    if (node && idOf(node) === idOf(fresh)) {
      const next = node.nextSibling;
      updateNode(node, fresh);
      node = next;
    } else {
      parent.insertBefore(fresh, node);
    }
  }
  while (node) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

function ageText(seconds) {
  const [size, unit] = seconds < 120 ? [1, 's'] : seconds < 7200 ? [60, 'min'] : [3600, 'h'];
  return Math.floor(seconds / size) + ' ' + unit;
}

function showAge() {
  const line = document.getElementById('age');
  if (line) {
    const { age, text, gone } = line.dataset;
    const seconds = +age + (performance.now() - fetchedAt) / 1000;
    line.textContent = (document.body.matches('.server-gone') ? gone + ' ' : '') +
      (age && text.replace('%1', ageText(seconds)));
  }
}

async function fetchPage() {
  const patience = 60000;
  const reply = await fetch(location.pathname, { signal: AbortSignal.timeout(patience) });
  if (!reply.ok) {
    throw new Error(reply.statusText);
  }
  return new DOMParser().parseFromString(await reply.text(), 'text/html');
}

// A page whose input has ended has no age, and is the last one.
async function followServer() {
  for (let line = document.getElementById('age'); line; line = document.getElementById('age')) {
    await new Promise(resolve => setTimeout(resolve, 1000 * line.dataset.period));
    const page = await fetchPage().catch(() => undefined);
    document.body.classList.toggle('server-gone', !page);
    if (page) {
      fetchedAt = performance.now();
      showChoices(page);
      for (const part of ['header', 'main']) {
        updateChildren(document.querySelector(part), page.querySelector(part));
      }
    }
    showAge();
  }
}

showAge();
setInterval(showAge, 1000);
followServer();
