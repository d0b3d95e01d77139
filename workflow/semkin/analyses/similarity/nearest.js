// The reader picks a language, and sees those nearest to it.

for (const choice of all("#pick-language")) {
  const show = () => all(".nearest").forEach((chart) => (chart.hidden = chart.dataset.language !== choice.value));
  choice.addEventListener("change", show);
  onFilter([], show);
}
