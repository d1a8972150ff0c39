import { useEffect } from "react";

/** What now stands where a removed element stood: what followed it, what came before it, or what held it. */
function findHeir(lost: Element, records: readonly MutationRecord[]): HTMLElement | undefined {
  const removal = records.findLast(({ removedNodes }) => [...removedNodes].some((node) => node.contains(lost)));
  const near = removal ? [removal.nextSibling, removal.previousSibling, removal.target] : [];
  return [...near, document.querySelector("main")].find(isShown);
}

function isShown(node: Node | null | undefined): node is HTMLElement {
  return node instanceof HTMLElement && node.getClientRects().length > 0;
}

/**
 * When the element that has the focus goes, as Remove, Undo and a sent form do, the browser drops the focus, and a
 * keyboard or a screen reader starts again from the top. This hands it to what took the element's place.
 */
export function useFocusRescue(): void {
  useEffect(() => {
    let held: Element | undefined;
    /** Where the user was before a toast or a dialog, which float apart from the page. */
    let onPage: HTMLElement | undefined;
    let isFloating = false;

    function note({ target }: FocusEvent): void {
      if (!(target instanceof HTMLElement)) return;
      held = target;
      isFloating = target.closest("dialog, .toast") !== null;
      if (!isFloating) onPage = target;
    }

    function rescue(records: readonly MutationRecord[]): void {
      if (!held || held.isConnected || document.activeElement !== document.body) return;
      const goesBack = isFloating && !document.querySelector("dialog[open]") && isShown(onPage);
      const heir = goesBack ? onPage : findHeir(held, records);
      held = undefined;
      if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
      heir?.focus({ preventScroll: true });
    }

    const listening = new AbortController();
    addEventListener("focusin", note, listening);
    // A click on bare page gives the focus up on purpose.
    addEventListener("pointerdown", () => (held = undefined), listening);
    const observer = new MutationObserver(rescue);
    observer.observe(document.body, { childList: true, subtree: true });
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, []);
}
