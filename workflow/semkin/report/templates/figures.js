// A figure can be saved and enlarged, and gives its values to a pointer or a finger.

const tip = Object.assign(document.body.appendChild(document.createElement("div")), { id: "tip", hidden: true });

function offerFiles(figure) {
  const drawing = figure.querySelector(".usual > svg");
  const text = new XMLSerializer().serializeToString(drawing);
  const link = figure.querySelector("a[download$='.svg']");
  link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  figure.querySelector("[name=png]").addEventListener("click", async () => {
    const image = Object.assign(new Image(), { src: link.href });
    await image.decode();
    const scale = Math.min(3, 4000 / Math.max(image.width, image.height));
    const canvas = Object.assign(document.createElement("canvas"), { width: scale * image.width, height: scale * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: link.download.replace(/svg$/, "png") }).click();
  });
  figure.querySelector("[name=enlarge]")?.addEventListener("click", ({ target }) => {
    target.setAttribute("aria-pressed", figure.classList.toggle("enlarged"));
  });
}

// A heat map's data has its `names`, and for each its `values` with those before it.
function cellAt(cells, { clientX, clientY }) {
  const figure = cells.closest("figure");
  const { names, values } = (figure.cells ??= JSON.parse(figure.querySelector("script").textContent));
  const box = cells.getBoundingClientRect();
  const place = (share) => Math.max(0, Math.min(names.length - 1, Math.floor(share * names.length)));
  const [row, column] = [place((clientY - box.top) / box.height), place((clientX - box.left) / box.width)];
  return row === column ? names[row] : `${names[row]}–${names[column]}: ${values[Math.max(row, column)][Math.min(row, column)]}`;
}

function showTip(event) {
  const under = event.target.closest("figure") ? document.elementsFromPoint(event.clientX, event.clientY) : [];
  const part = under.map((element) => element.closest("[data-tip], .cells")).find(Boolean);
  tip.hidden = !part;
  if (!part) return;
  tip.textContent = part.dataset.tip ?? cellAt(part, event);
  const left = Math.min(event.clientX - tip.offsetWidth / 2, document.documentElement.clientWidth - tip.offsetWidth);
  tip.style.translate = `${Math.max(left, 0)}px ${Math.max(event.clientY - tip.offsetHeight - 16, 0)}px`;
}

all("figure:has(.usual)").forEach(offerFiles);
// A browser's own tips for titles would double ours, and a finger never gets them.
for (const title of all("figure title")) {
  title.parentNode.dataset.tip = title.textContent;
  title.remove();
}
for (const name of ["pointermove", "click"]) document.body.addEventListener(name, showTip);
addEventListener("scroll", () => (tip.hidden = true), true);
