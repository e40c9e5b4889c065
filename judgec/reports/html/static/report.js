// Users' text reaches the page only through text nodes. Nothing here builds HTML from a string.
"use strict";

const PAGE_SIZE = 25;
const MOST_CHIPS = 5;
const TONES = {
  a: "accent", b: "people", pass: "good", fail: "error", "cannot tell": "warning", "now right": "good", abstain: "warning",
  error: "error", broken: "error", "breaks a rule": "error", "now wrong": "error", unchecked: "warning",
};

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter((child) => child !== null));
  return made;
}

const counted = (number) => number.toLocaleString("en");
const badge = (word) => (word ? element("span", { class: `badge ${Object.hasOwn(TONES, word) ? TONES[word] : "neutral"}` }, word) : null);

function meter(score, otherwise = "–") {
  if (score === null) return element("span", { class: "muted" }, otherwise);
  const filled = `--filled: ${100 * Math.min(1, Math.max(0, score))}%`;
  return element("span", { class: "meter" }, element("i", { style: filled }), score.toFixed(2));
}

function cell(value, kind) {
  if (kind === "score") return element("td", {}, meter(value));
  if (kind === "word") return element("td", {}, badge(value));
  if (kind === "number") return element("td", { class: "number" }, value === null ? "–" : value.toFixed(2));
  return element("td", { title: value ?? "" }, value);
}

function criterionView(criterion, [score, flag], said) {
  const programs = criterion.programs.map(([name, anchor], at) => {
    const [own, reason] = said[at];
    const figure = own !== null && criterion.programs.length > 1 ? own.toFixed(2) : "";
    const words = [figure, reason].filter(Boolean).join(" · ") || (own === null ? "abstained" : "");
    return element("p", {}, element("a", { href: `#${anchor}`, class: "mono" }, name), words);
  });
  const heading = [element("span", { title: criterion.id }, criterion.text), badge(flag), meter(score, "no score")];
  return element("div", { class: "criterion" }, element("header", {}, heading), programs);
}

function criteriaOf(reading, judge) {
  const said = [...reading.programs];
  return (reading.own ?? judge.criteria).map((each, at) => [each, reading.criteria[at], said.splice(0, each.programs.length)]);
}

// Where two judges read one response, the first shows only the criteria that differ in the second.
function readingView(reading, later, judges) {
  const judge = judges[reading.judge];
  const repeated = new Set(later ? criteriaOf(later, judges[later.judge]).map((each) => JSON.stringify(each)) : []);
  const criteria = criteriaOf(reading, judge).filter((each) => !repeated.has(JSON.stringify(each)));
  return element(
    "div",
    { class: "reading" },
    element("header", {}, judge.title || "Score", badge(reading.verdict), meter(reading.score, reading.status)),
    criteria.map((each) => criterionView(...each)),
    reading.models.map(([name, text]) => element("div", { class: "criterion" }, name, element("p", { class: "text" }, text))),
  );
}

// Reasons quote a claim and its passage “like this”. A quotation that was cut short ends in an ellipsis.
function marked(text, responses) {
  const reasons = responses.flatMap((each) => each.readings.flatMap((reading) => reading.programs.map((said) => said[1])));
  const quotes = reasons.flatMap((reason) => reason.match(/“(.+?)…?”; nearest passage: “(.*?)…?”$/s)?.slice(1) ?? []);
  const spans = quotes.map((quote) => [text.indexOf(quote), quote.length]).filter(([at, length]) => at >= 0 && length);
  const parts = [];
  let done = 0;
  for (const [at, length] of spans.sort((a, b) => a[0] - b[0])) {
    if (at < done) continue;
    parts.push(text.slice(done, at), element("mark", {}, text.slice(at, (done = at + length))));
  }
  return [...parts, text.slice(done)];
}

function conversationView(lines) {
  const lineView = (line) =>
    element(
      "li",
      { class: `${line.kind}${line.faults.length ? " at-fault" : ""}` },
      element("small", {}, line.title),
      element("div", { class: "text" }, line.text),
      line.result === null ? null : element("div", { class: "text result" }, line.result),
      line.faults.map((fault) => element("p", { class: "fault" }, fault)),
    );
  const list = element("ol", { class: "conversation", tabindex: 0 }, lines.map(lineView));
  const first = list.querySelector(".at-fault");
  if (first) requestAnimationFrame(() => (list.scrollTop = first.offsetTop - list.clientHeight / 3));
  return list;
}

function detailView(detail, judges) {
  if (!detail) return [element("p", { class: "muted" }, "This row's text is not in this file. Find it in the data by its id.")];
  const notes = detail.notes.flatMap(([name, text]) => [
    element("dt", {}, name),
    element("dd", { class: "text" }, name === "Context" ? marked(text, detail.responses) : text),
  ]);
  const responses = detail.responses.map((response) =>
    element(
      "article",
      { class: "response" },
      element("h3", {}, response.title),
      response.conversation.length
        ? conversationView(response.conversation)
        : element("div", { class: "text" }, marked(response.text, [response])),
      response.readings.map((reading, at) => readingView(reading, response.readings[at + 1], judges)),
    ),
  );
  return [element("dl", { class: "facts" }, notes), element("div", { class: "responses" }, responses)];
}

class Explorer {
  constructor(root) {
    Object.assign(this, JSON.parse(root.querySelector("script").textContent));
    Object.assign(this, { tag: -1, query: "", sortedBy: -1, direction: 1, searchable: new Map() });
    const everything = this.lines.map((_, at) => at);
    this.order = [...everything.filter((at) => at in this.details), ...everything.filter((at) => !(at in this.details))];
    this.body = element("tbody", {});
    this.pager = element("div", { class: "line-up pager" });
    const table = element("table", {}, element("thead", {}, this.header()), this.body);
    root.append(this.toolbar(), element("div", { class: "scroll" }, table), this.pager);
    this.select();
  }

  toolbar() {
    const counts = this.tags.map(() => 0);
    for (const line of this.lines) for (const tag of line.at(-1)) counts[tag] += 1;
    const choices = [["all", this.lines.length], ...this.tags.map((name, at) => [name, counts[at]])];
    const chips = choices.slice(0, this.tags.length > MOST_CHIPS ? 0 : undefined).map(([name, count], at) => {
      const chip = element("button", { class: "chip", "aria-pressed": at === 0 }, name, " ", element("small", {}, counted(count)));
      chip.onclick = () => {
        for (const other of chips) other.setAttribute("aria-pressed", other === chip);
        this.select({ tag: at - 1 });
      };
      return chip;
    });
    const options = choices.map(([name, count]) => element("option", {}, `${name} (${counted(count)})`));
    const menu = element("select", { "aria-label": "Filter" }, options);
    menu.onchange = () => this.select({ tag: menu.selectedIndex - 1 });
    const search = element("input", { type: "search", placeholder: "Search ids and text", "aria-label": "Search" });
    search.oninput = () => this.select({ query: search.value.trim().toLowerCase() });
    return element("div", { class: "line-up" }, chips.length ? chips : menu, search);
  }

  header() {
    const headings = this.columns.map(([name, kind], at) => {
      const heading = element("th", { class: kind === "number" ? kind : "" }, element("button", {}, name));
      heading.onclick = () => {
        const direction = this.sortedBy === at ? -this.direction : 1;
        for (const other of headings) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
        this.sort(at, direction);
      };
      return heading;
    });
    return element("tr", {}, headings, element("th", {}, "text"));
  }

  sort(column, direction) {
    const byText = new Intl.Collator("en", { numeric: true }).compare;
    this.order.sort((first, second) => {
      const [one, other] = [this.lines[first][column], this.lines[second][column]];
      // Rows without a value stay last, whichever way the rest run.
      if (one === null || other === null) return (one === null) - (other === null);
      return direction * (typeof one === "number" ? one - other : byText(one, other));
    });
    this.select({ sortedBy: column, direction });
  }

  matches(at) {
    if (this.tag >= 0 && !this.lines[at].at(-1).includes(this.tag)) return false;
    if (!this.query || this.lines[at][0].toLowerCase().includes(this.query)) return true;
    const detail = this.details[at];
    if (detail && !this.searchable.has(at)) {
      const texts = [...detail.notes.map((note) => note[1]), ...detail.responses.map((each) => each.text)];
      texts.push(...detail.responses.flatMap((each) => each.conversation.map((line) => line.text)));
      this.searchable.set(at, texts.join("\n").toLowerCase());
    }
    return Boolean(detail) && this.searchable.get(at).includes(this.query);
  }

  select(changes = {}) {
    Object.assign(this, changes);
    this.selected = this.order.filter((at) => this.matches(at));
    this.draw(0);
  }

  draw(page) {
    const [start, total] = [page * PAGE_SIZE, this.selected.length];
    const end = Math.min(total, start + PAGE_SIZE);
    this.body.replaceChildren(...this.selected.slice(start, end).map((at) => this.lineView(at)));
    const turns = [["Previous", page - 1, start === 0], ["Next", page + 1, end === total]].map(([name, to, disabled]) =>
      Object.assign(element("button", {}, name), { disabled, hidden: total <= PAGE_SIZE, onclick: () => this.draw(to) }),
    );
    const place = total ? `${counted(start + 1)}–${counted(end)} of ${counted(total)}` : "No row matches.";
    this.pager.replaceChildren(element("span", { role: "status" }, place), ...turns);
  }

  lineView(at) {
    const detail = this.details[at];
    const prompt = detail?.notes.find(([name]) => name === "Prompt")?.[1];
    const excerpt = (detail?.responses.length === 1 ? null : prompt) ?? detail?.responses[0]?.text ?? "";
    const cells = this.columns.map(([, kind], column) => cell(this.lines[at][column], kind));
    const attributes = { class: "opens", tabindex: 0, "aria-expanded": false };
    const line = element("tr", attributes, cells, element("td", { class: "excerpt" }, excerpt.slice(0, 200)));
    line.onclick = () => {
      const wasOpen = line.getAttribute("aria-expanded") === "true";
      line.setAttribute("aria-expanded", !wasOpen);
      if (wasOpen) return line.nextSibling.remove();
      const content = element("td", { colspan: cells.length + 1 }, detailView(detail, this.judges));
      line.after(element("tr", { class: "opened" }, content));
    };
    line.addEventListener("keydown", (event) => {
      const rows = [...this.body.querySelectorAll(".opens")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const next = rows[rows.indexOf(line) + step];
      if (event.key === "Enter" || event.key === " ") line.click();
      else if (next) next.focus();
      else return;
      event.preventDefault();
    });
    return line;
  }
}

// A program's source opens over the page, so that the reader keeps their place.
function showProgram(event) {
  const link = event.target.closest('a[href^="#program-"]');
  const program = link && document.getElementById(link.hash.slice(1));
  if (!program) return;
  event.preventDefault();
  const title = element("h2", { class: "mono" }, program.querySelector("code").textContent);
  const heading = element("form", { method: "dialog" }, title, element("button", {}, "Close"));
  const dialog = element("dialog", {}, heading, program.querySelector(".program-body").cloneNode(true));
  dialog.setAttribute("closedby", "any");
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}

for (const root of document.querySelectorAll(".explorer")) new Explorer(root);
document.addEventListener("click", showProgram);
document.querySelector(".theme").addEventListener("click", switchTheme);
