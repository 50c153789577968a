// Keys and edits without a reload, for the desk and the list of mentions. Every page works without this.
// The server decides and words everything: this only sends what a row's own buttons would, and shows the row that comes back.
"use strict";

const find = (selector, within = document) => within.querySelector(selector);
const allRows = () => [...document.querySelectorAll("#rows > .row")];
const addressHere = () => location.pathname + location.search;
const texts = () => find("#texts").dataset;

let current = null; // the row that the keys act on
let undoable = []; // {row, undo}, the latest last
let lastTag = "", shownAddress = "";
let isLeaving = false, isFetchingMore = false;
let typedAhead = null; // what is typed while the editor is on its way

// Requests go one at a time and in order, so a key is never lost to a slow answer, and a second press sees what the first did.
let queue = Promise.resolve(), waiting = 0, hasFailed = false;

function enqueue(row, work) {
  waiting++;
  document.documentElement.ariaBusy = "true";
  queue = queue.then(work).catch(problem => {
    hasFailed = true;
    row?.classList.add("failed");
    tell(problem.message, "bad");
  }).finally(() => { document.documentElement.ariaBusy = String(--waiting > 0); });
}

function tell(text, kind, undo) {
  find("#told")?.remove();
  const notice = Object.assign(document.createElement("p"), {id: "told", className: "notice toast " + kind, textContent: text});
  notice.role = kind === "bad" ? "alert" : "status";
  if (undo) notice.append(Object.assign(document.createElement("button"), {textContent: texts().undo, onclick: undo}));
  find("main").append(notice);
}

async function request(address, fields, accepted = []) {
  const answer = await fetch(address, fields && {method: "POST", body: fields, redirect: "manual"}).catch(() => { throw new Error(texts().offline); });
  if (answer.status === 401 || answer.url.includes("/sign-in") || answer.type === "opaqueredirect" && !accepted.includes("redirect")) {
    throw new Error(texts().signedOut);
  }
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (answer.status >= 400 && !accepted.includes(answer.status)) throw new Error(find("#problem, [role=alert]", page)?.textContent ?? texts().offline);
  return {page, answer};
}

function select(row) {
  current?.classList.remove("current");
  current = row;
  row.classList.add("current");
  row.focus({preventScroll: true});
  row.scrollIntoView({block: "nearest"});
}

// edit posts with the reports that the row had when it was first shown, so nothing that has come since is touched.
async function edit(row, verb, query, fields) {
  const {key, customer, seen, at} = row.dataset;
  const body = new URLSearchParams({back: find("#row [name=back]").value, row: key, customer, seen, at, ...fields});
  const list = find("#rows", (await request(`/row?do=${verb}&${query}`, body)).page);
  row.classList.remove("failed");
  if (list.dataset.undo) undoable.push({row, undo: list.dataset.undo});
  show(row, find(".row", list));
  if (fields.set === "hide") tell(texts().hidden, "passing", () => undo(row));
  else if (row.matches(".gone") && fields.set !== "restore") tell(texts().gone, "passing");
}

// show keeps what the analyst is looking at in its place, whatever the row's new height.
function show(row, fresh) {
  row.classList.toggle("gone", !fresh);
  row.classList.toggle("unread", Boolean(fresh?.matches(".unread")));
  if (!fresh) return;
  const anchor = current ?? row, top = anchor.getBoundingClientRect().top, hadFocus = row.contains(document.activeElement);
  for (const [selector, state] of [["details", "open"], ["[type=checkbox]", "checked"]]) {
    if (find(selector, fresh) && find(selector, row)) find(selector, fresh)[state] = find(selector, row)[state];
  }
  row.replaceChildren(...fresh.childNodes);
  if (hadFocus) row.focus({preventScroll: true});
  scrollBy(0, anchor.getBoundingClientRect().top - top);
}

const send = (row, button, fields) => edit(row, "triage", new URL(button.formAction).search.slice(1), {set: button.value, ...fields});

// press looks its button up when its turn comes, because an earlier edit may have changed what that does.
function press(selector, fields) {
  const row = current;
  if (!row?.dataset.key) return;
  enqueue(row, () => {
    const button = find(`:scope > :is(.tools, .concern) > ${selector}`, row);
    const isSkipped = row.matches(".gone") || row.matches(".failed") && button?.value === "read"; // a row whose edit was lost stays unread
    if (button && !isSkipped) return send(row, button, fields);
  });
}

function undo(row) {
  enqueue(null, async () => {
    const last = undoable.findLast(one => !row || one.row === row);
    if (last?.undo) await edit(last.row, "undo", "", {undo: last.undo});
    undoable = undoable.filter(one => one !== last);
    if (last) select(last.row);
    tell(last?.undo ? texts().undone : texts().nothing, "passing");
  });
}

// move notes the row that it leaves as looked at only if asked to. A key that is held down just scrolls.
function move(step, isLookedAt) {
  const rows = allRows(), at = rows.indexOf(current);
  if (isLookedAt) press(".read:enabled");
  const next = current ? rows[at + step] : rows.find(isOnScreen) ?? rows[0];
  if (next) select(next);
  else if (step > 0) find("#next")?.scrollIntoView({block: "nearest"});
  if (step > 0 && (!next || at >= rows.length - 4 && find(".pager [rel=next]"))) fetchMore();
}

function isOnScreen(row) {
  const {top, bottom} = row.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// fetchMore adds, at the end, the rows that have reports which the list lacks. It begins at the first page each time, because edits move
// rows from one page to another.
function fetchMore() {
  const list = find("#rows");
  if (isFetchingMore || !list?.dataset.more) return;
  isFetchingMore = true;
  enqueue(null, async () => {
    try {
      const reportsOf = row => (row.dataset.seen || row.dataset.key).split(" ").map(report => row.dataset.customer + report);
      const known = new Set(allRows().flatMap(reportsOf));
      for (let address = list.dataset.more, fresh = []; address && fresh.length === 0;) {
        const {page} = await request(address);
        fresh = [...page.querySelectorAll("#rows > .row")].filter(row => reportsOf(row).some(report => !known.has(report)));
        for (const row of fresh) {
          row.id = "row-" + (list.children.length + 1);
          list.append(row);
        }
        address = find(".pager [rel=next]", page)?.getAttribute("href");
        const pager = find(".pager [rel=next]");
        if (pager) address ? pager.href = address : pager.remove();
      }
    } finally {
      isFetchingMore = false;
    }
  });
}

// leave shows another page in place of this one. It stays if an edit has failed meanwhile, and no key acts until the page is there.
function leave(address) {
  if (!address) return;
  isLeaving = true;
  hasFailed = false;
  enqueue(null, async () => {
    try {
      if (hasFailed) return;
      const {page, answer} = await request(address);
      history.pushState(null, "", answer.url);
      document.title = page.title;
      document.body.replaceChildren(...page.body.childNodes);
      scrollTo(0, 0);
      begin(allRows()[0]);
    } finally {
      isLeaving = false;
    }
  });
}

function begin(row) {
  current = null;
  undoable = [];
  shownAddress = addressHere();
  if (row?.matches(".row")) select(row);
  const proposals = find("#proposals[data-from]");
  if (proposals) request(proposals.dataset.from).then(({page}) => proposals.append(...find("#proposals", page).children), () => {});
}

function openEditor(row, address) {
  if (!row?.dataset.key || row.matches(".gone")) return;
  typedAhead = "";
  enqueue(row, () => request(address).then(({page}) => showEditor(row, page)).finally(() => { typedAhead = null; }));
}

function showEditor(row, page) {
  const dialog = find("#editing");
  dialog.replaceChildren(...find(".screen .card", page).childNodes);
  const form = find("form", dialog);
  find("a.button", form).onclick = event => { event.preventDefault(); dialog.close(); };
  form.onsubmit = event => {
    event.preventDefault();
    enqueue(row, async () => {
      const {page, answer} = await request(form.action, new URLSearchParams(new FormData(form)), ["redirect", 422]).catch(problem => {
        find(".notice", form)?.remove();
        form.prepend(Object.assign(document.createElement("p"), {className: "notice bad", textContent: problem.message}));
        throw problem;
      });
      if (answer.status === 422) return showEditor(row, page);
      dialog.close();
      undoable.push({row}); // so that undoing does not reach past this to another row
      await edit(row, "show", "", {});
    });
  };
  if (!dialog.open) dialog.showModal();
  const note = find("textarea", form);
  note.focus();
  note.setRangeText(typedAhead ?? "", note.value.length, note.value.length, "end");
}

function askForTag() {
  if (!current?.dataset.key) return;
  const dialog = find("#tagging"), input = find("input", dialog);
  find("form", dialog).onsubmit = () => addTag(input.value);
  dialog.showModal();
  input.select();
}

function addTag(tags) {
  lastTag = tags;
  press(".hide", {set: "tag", tags});
}

function openRow() {
  const headline = current && find("a.headline", current);
  if (headline?.target) headline.click();
  else leave(headline?.href);
}

const keys = {
  j: event => move(1, !event.repeat), k: () => move(-1), arrowdown: () => move(1), arrowup: () => move(-1),
  o: openRow, enter: openRow, f: () => current && find("summary", current)?.click(), x: () => current && find("[type=checkbox]", current)?.click(),
  1: () => press(".positive"), 2: () => press(".neutral"), 3: () => press(".negative"), c: () => press("[value=confirm]"),
  s: () => press(".star"), h: () => press(":is(.hide, [value=restore])"), t: askForTag, r: () => lastTag ? addTag(lastTag) : askForTag(),
  e: () => openEditor(current, current?.dataset.edit), z: () => undo(), n: () => leave(find("#next")?.href), d: () => leave(find("#desk").href),
};
const movingKeys = ["j", "k", "arrowdown", "arrowup"];

document.addEventListener("keydown", event => {
  const key = event.key?.toLowerCase() ?? "", isTyping = event.target.closest("dialog, select, textarea, input:not([type=checkbox])");
  if (typedAhead !== null && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    if (event.key.length === 1) typedAhead += event.key;
    return;
  }
  // Enter and the arrows are the browser's own, but on a row.
  const isOwn = key.length === 1 || event.target === current;
  if (!Object.hasOwn(keys, key) || !isOwn || isTyping || event.ctrlKey || event.metaKey || event.altKey || !find(".keys")) return;
  event.preventDefault();
  if (isLeaving || event.repeat && !movingKeys.includes(key)) return;
  if (current && !isOnScreen(current) && !"ndz".includes(key)) select(allRows().find(isOnScreen) ?? current); // never act on what is out of sight
  else keys[key](event);
});

document.addEventListener("click", event => {
  const row = event.target.closest("#rows > .row");
  if (!row || event.ctrlKey || event.metaKey || event.shiftKey) return;
  current?.classList.remove("current");
  (current = row).classList.add("current");
  if (event.target.matches("a.edit")) {
    event.preventDefault();
    openEditor(row, event.target.href);
  } else if (row.matches(".gone") && !event.target.closest("a")) {
    undo(row);
  }
});

document.addEventListener("submit", event => {
  const form = event.target, button = event.submitter;
  if (form.matches("#row")) {
    event.preventDefault();
    const row = button.closest("#rows > .row");
    enqueue(row, () => send(row, button));
  } else if (form.matches("#ticked, #all-read")) { // these are for the rows that were added at the end too
    const rows = allRows().filter(row => form.matches("#ticked") ? find(":checked", row) : row.matches(".unread"));
    if (rows.length === 0) return;
    form.elements.seen.value = rows.map(row => row.dataset.seen).join(" ");
    if (form.matches("#ticked")) return;
    form.querySelectorAll("[name=event]").forEach(input => input.remove());
    for (const row of rows) form.append(Object.assign(document.createElement("input"), {type: "hidden", name: "event", value: row.dataset.key}));
  }
});

addEventListener("popstate", () => { if (addressHere() !== shownAddress) location.reload(); });
addEventListener("beforeunload", event => { if (waiting > 0) event.preventDefault(); });
begin(location.hash.startsWith("#row-") ? document.getElementById(location.hash.slice(1)) : null);
