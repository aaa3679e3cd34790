// Shows each linked replay in the page. The Markdown has only the link, so it reads well anywhere.

/** @type {NodeListOf<HTMLAnchorElement>} */
const replayLinks = document.querySelectorAll('main a[href*="replays/"]');

for (const link of replayLinks) {
  const frame = document.createElement("iframe");
  frame.src = link.href;
  frame.title = link.textContent;
  link.parentElement.before(frame);
}
