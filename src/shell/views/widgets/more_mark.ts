import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

/** No more than a panel's padding, in CSS pixels. */
const SLACK = 12;

/** Sets `data-more` while there is more to scroll to. Phones show no scroll bar at rest. */
export function useMoreMark(element: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const self = element.current!;
    function mark(): void {
      const below = self.scrollHeight - self.clientHeight - self.scrollTop;
      self.toggleAttribute("data-more", below > SLACK);
    }
    const sizes = new ResizeObserver(mark);
    for (const each of [self, ...self.children]) sizes.observe(each);
    self.addEventListener("scroll", mark);
    return () => {
      sizes.disconnect();
      self.removeEventListener("scroll", mark);
    };
  });
}
