import { Component, type ReactNode, useEffect, useRef } from "react";
import { Link, useLocation } from "wouter";
import { TOKEN } from "../api/request.js";
import icon from "../icon.svg";
import { useFocusRescue } from "./focus.js";
import { forgetAllKept } from "./kept.js";
import { forgetKeptFiles } from "./kept-files.js";
import { Empty } from "./states.js";

/** What every view has around it. A seat's has no navigation. */
export function Frame({ navigation, children }: { navigation?: ReactNode; children: ReactNode }): ReactNode {
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  useFocusRescue();
  useEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    scrollTo(0, 0);
    // A link that is still there, such as a tab, keeps the focus.
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [path]);
  const brand = (
    <>
      <img src={icon} alt="" width={24} height={24} /> <span>Dissensus</span>
    </>
  );
  return (
    <>
      <header className="masthead">
        <button type="button" className="button skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        {navigation ? (
          <Link href="/" className="brand">
            {brand}
          </Link>
        ) : (
          <span className="brand">{brand}</span>
        )}
        {navigation}
      </header>
      <main ref={main} tabIndex={-1}>
        <Boundary path={path}>{children}</Boundary>
      </main>
    </>
  );
}

export function Navigation(): ReactNode {
  function signOut(): void {
    localStorage.removeItem(TOKEN);
    // What has not been sent may hold the user's limits, and the next person may use this browser.
    forgetAllKept();
    forgetKeptFiles();
    location.reload();
  }
  return (
    <nav aria-label="Main">
      <Tab href="/">Prepare</Tab>
      <Tab href="/challenge">Challenge</Tab>
      <Tab href="/rehearse">Rehearse</Tab>
      <Tab href="/library">Library</Tab>
      {localStorage.getItem(TOKEN) !== null && (
        <button type="button" onClick={signOut}>
          Sign out
        </button>
      )}
    </nav>
  );
}

export function Tab({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const [path] = useLocation();
  return (
    <Link href={href} aria-current={path === href.split("?")[0] ? "page" : undefined}>
      {children}
    </Link>
  );
}

interface PageProps {
  readonly title: string;
  readonly kicker?: ReactNode;
  readonly lead?: ReactNode;
  readonly narrow?: boolean;
  readonly children?: ReactNode;
}

export function Page({ title, kicker, lead, narrow, children }: PageProps): ReactNode {
  useEffect(() => {
    document.title = `${title} · Dissensus`;
  }, [title]);
  return (
    <div className={narrow ? "page narrow" : "page"}>
      <div className="heading">
        {kicker && <p className="kicker">{kicker}</p>}
        <h1 className={title.length > 70 ? "long" : undefined}>{title}</h1>
        {lead && <p className="lead">{lead}</p>}
      </div>
      {children}
    </div>
  );
}

/** Keeps a fault in one view from blanking the others. */
class Boundary extends Component<{ path: string; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidUpdate({ path }: { path: string }): void {
    if (path !== this.props.path && this.state.failed) this.setState({ failed: false });
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <Page title="This view failed" narrow>
        <Empty title="Your runs are safe on the server.">
          Reload the page. If it fails again, please report it, with what the browser's console says.
        </Empty>
      </Page>
    );
  }
}
