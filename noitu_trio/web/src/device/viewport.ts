/** Below this height, as with a phone's keyboard up, the game shows only what a turn needs. */
const CRAMPED_BELOW_PX = 480;

/** Keep the page within the part of the screen that an on-screen keyboard leaves visible. */
export function followViewport(viewport: VisualViewport): void {
  const root = document.documentElement;
  const follow = () => {
    if (viewport.scale > 1.01) return; // Zooming in shrinks the viewport too; let it magnify.
    root.style.setProperty("--view-height", `${viewport.height}px`);
    root.style.setProperty("--view-top", `${viewport.offsetTop}px`);
    root.classList.toggle("cramped", viewport.height < CRAMPED_BELOW_PX);
  };
  viewport.addEventListener("resize", () => {
    follow();
    if (document.activeElement instanceof HTMLInputElement) {
      document.activeElement.scrollIntoView({ block: "nearest" });
    }
  });
  viewport.addEventListener("scroll", follow);
  follow();
}
