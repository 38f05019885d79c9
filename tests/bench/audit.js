// Runs inside a report, in the browser, and leaves its findings in <pre id="audit">.
"use strict";
const findings = [];
addEventListener("error", (event) => findings.push(`error: ${event.message}`), true);
addEventListener("securitypolicyviolation", (event) => findings.push(`request: ${event.blockedURI}`));

const slack = 1; // pixels
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
const inside = (a, b) =>
  a.left > b.left - slack && a.right < b.right + slack && a.top > b.top - slack && a.bottom < b.bottom + slack;

function auditPlot(svg) {
  const name = svg.querySelector("title").textContent;
  const labels = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
  labels.forEach(([words, box], index) => {
    if (!inside(box, svg.getBoundingClientRect())) findings.push(`clipped in ${name}: ${words}`);
    for (const [otherWords, otherBox] of labels.slice(0, index))
      if (overlap(box, otherBox)) findings.push(`overlap in ${name}: ${words} | ${otherWords}`);
  });
  return labels.map(([words]) => words);
}

function audit() {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const labels = [...document.querySelectorAll(".plot svg")].flatMap(auditPlot);
  for (const box of document.querySelectorAll("html, figure, h1, h3, figcaption, td, th"))
    if (box.scrollWidth > box.clientWidth + slack) findings.push(`overflow: ${box.textContent.slice(0, 60)}`);
  const ids = [...document.querySelectorAll("[id]")].map((element) => element.id);
  if (new Set(ids).size < ids.length) findings.push("an id is used twice");

  const result = document.body.appendChild(document.createElement("pre"));
  result.id = "audit";
  // Percent-encoded, so that it passes through the dump of the page unchanged.
  result.textContent = encodeURIComponent(JSON.stringify({
    findings: findings.join("\n"),
    labels,
    text: document.querySelector("main").innerText,
    plots: document.querySelectorAll(".plot svg").length,
    foreign: document.querySelectorAll("body b, body img, body script").length,
  }));
}

addEventListener("load", () => setTimeout(audit, 100));
