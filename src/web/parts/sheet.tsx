import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";

interface SheetProps {
  readonly title: string;
  /** Buttons beside the one that closes it. */
  readonly tools?: ReactNode;
  readonly children: ReactNode;
  onClose(): void;
}

/** A modal panel at the side. The browser keeps the focus in it, and gives the focus back. */
export function Sheet({ title, tools, children, onClose }: SheetProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="sheet" closedby="any" aria-labelledby={id} onClose={onClose}>
      <div className="sheet-head">
        <h2 id={id} tabIndex={-1}>
          {title}
        </h2>
        {tools}
        <button type="button" className="button icon" aria-label="Close" onClick={() => dialog.current?.close()}>
          <X />
        </button>
      </div>
      <div className="stack loose">{children}</div>
    </dialog>
  );
}
