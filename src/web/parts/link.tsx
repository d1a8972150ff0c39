import { useMutation } from "@tanstack/react-query";
import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";

/** One person's link, ready to be copied. `link` is a path on this server. */
export function LinkField({ name, link }: { name: string; link: string }): ReactNode {
  const address = location.origin + link;
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(address) });
  return (
    <div className="line">
      <input
        readOnly
        className="code"
        aria-label={`Link for ${name}`}
        value={address}
        onFocus={({ target }) => target.select()}
      />
      {isSecureContext && (
        <button type="button" className="button" onClick={() => copy.mutate()}>
          {copy.isSuccess ? <Check /> : <Copy />} {copy.isSuccess ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}

export function LocalLinksNote(): ReactNode {
  if (!["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) return null;
  return (
    <p className="hint">
      These links work only on this machine. For people elsewhere, ask whoever set it up to share the server.
    </p>
  );
}
