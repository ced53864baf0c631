// The table view: nobody scrolls a TV, so whoever is acting is kept in sight.
document.addEventListener("live:pushed", () => {
  if (!matchMedia("(max-width: 59.99rem)").matches) document.querySelector(".tv [aria-current]")?.scrollIntoView({ block: "nearest" });
});
