// Each section has its picture. If that moves, a template has an image for each frame, with only the pixels that differ.
"use strict";
const SWIPE = 50; // pixels
const [motion, play, slider, value, turning, back, list, forward] =
  ["motion", "play", "slider", "value", "turning", "back", "list", "forward"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const pages = [...document.querySelectorAll("section")];
const canvas = document.querySelector("canvas");
let current = 0;
let frames = [];
let timer = null;
let swipe = null;

function turnTo(index) {
  pause();
  current = Math.max(0, Math.min(pages.length - 1, index));
  pages.forEach((page, number) => { page.hidden = number !== current; });
  list.selectedIndex = current;
  back.setAttribute("aria-disabled", current === 0);
  forward.setAttribute("aria-disabled", current === pages.length - 1);
  const template = pages[current].querySelector("template");
  frames = template ? [...document.importNode(template.content, true).children] : [];
  canvas.hidden = true;
  motion.classList.toggle("still", !template);
  if (template) {
    slider.max = frames.length - 1;
    slider.setAttribute("aria-label", template.dataset.name);
    showFrame(Number(template.dataset.start));
  }
}

function turn(index) {
  if (index >= 0 && index < pages.length && index !== current) {
    turnTo(index);
    history.replaceState(null, "", `#${current + 1}`);
  }
}

function turnToAddress() {
  turnTo((parseInt(location.hash.slice(1), 10) || 1) - 1);
}

async function showFrame(index) {
  const picture = pages[current].querySelector("img");
  const frame = frames[index];
  slider.value = index;
  slider.setAttribute("aria-valuetext", frame.dataset.label);
  value.textContent = frame.dataset.label;
  picture.alt = frame.alt;
  await Promise.all([picture.decode(), frame.decode()]);
  if (frames[slider.valueAsNumber] !== frame) return; // another was asked for meanwhile
  [canvas.width, canvas.height] = [picture.naturalWidth, picture.naturalHeight];
  for (const image of [picture, frame]) canvas.getContext("2d").drawImage(image, 0, 0);
  canvas.hidden = false;
}

function pause() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

function playOrPause() {
  if (timer !== null || !frames.length) return pause();
  const last = frames.length - 1;
  if (slider.valueAsNumber === last) showFrame(0);
  play.textContent = "Pause";
  timer = setInterval(() => {
    showFrame(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last) pause();
  }, pages[current].querySelector("template").dataset.milliseconds / last);
}

function scrub(step) {
  pause();
  if (frames[slider.valueAsNumber + step]) showFrame(slider.valueAsNumber + step);
}

function press(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " " && event.target.matches("button, select")) return;
  if (event.target === slider && pages.length === 1 && ["Home", "End"].includes(event.key)) return;
  if (event.target === list && ["ArrowUp", "ArrowDown"].includes(event.key)) return;
  const step = pages.length > 1 ? (by) => turn(current + by) : scrub;
  const act = {
    ArrowRight: () => step(1), PageDown: () => step(1), ArrowLeft: () => step(-1), PageUp: () => step(-1),
    " ": () => (pages.length > 1 ? step(event.shiftKey ? -1 : 1) : playOrPause()),
    Home: () => step(-current), End: () => step(pages.length - 1 - current),
    ArrowUp: () => scrub(1), ArrowDown: () => scrub(-1), p: playOrPause,
  }[event.key];
  if (act) {
    event.preventDefault();
    act();
  }
}

document.documentElement.classList.add("scripted");
turning.hidden = pages.length === 1;
motion.hidden = !document.querySelector("template");
document.querySelector("nav").hidden = turning.hidden && motion.hidden;
back.addEventListener("click", () => turn(current - 1));
forward.addEventListener("click", () => turn(current + 1));
list.addEventListener("change", () => turn(list.selectedIndex));
play.addEventListener("click", playOrPause);
slider.addEventListener("input", () => scrub(0));
addEventListener("keydown", press);
addEventListener("hashchange", turnToAddress);
// While the page is magnified, a finger pans it, and so turns nothing.
visualViewport.addEventListener("resize", () => main.classList.toggle("zoomed", visualViewport.scale > 1.05));
main.addEventListener("pointerdown", (event) => { swipe = event.isPrimary ? event : null; });
main.addEventListener("pointerup", (event) => {
  const across = swipe ? event.clientX - swipe.clientX : 0;
  if (swipe && Math.abs(across) > Math.max(SWIPE, Math.abs(event.clientY - swipe.clientY))) turn(current - Math.sign(across));
  swipe = null;
});
turnToAddress();
