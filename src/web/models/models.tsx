import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { OfferedModel, OfferedProvider } from "../../app/service/models.js";
import { findLatestError } from "../api/latest-error.js";
import { useGet, useModels, usePost } from "../api/queries.js";
import { ask } from "../api/request.js";
import { describeQuery } from "../parts/address.js";
import { Page } from "../parts/frame.js";
import { describeDestination } from "../parts/providers.js";
import { Failure, Loaded, Notice } from "../parts/states.js";
import { describeCost, describeWait, modelName } from "../parts/words.js";
import { AddModel } from "./add.js";

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

export function ModelsPage(): ReactNode {
  const [models, queries] = [useModels(), useQueryClient()];
  const providers = useGet<OfferedProvider[]>("/providers", { staleTime: Infinity });
  const [added, setAdded] = useState<string>();
  const show = (all: OfferedModel[]): unknown => queries.setQueryData(["/models"], all);
  const isPersonal = !!providers.data?.length;
  return (
    <Page narrow title="Models" lead="A model plays the people at the table. A large one writes a much fuller brief.">
      <div className="stack loose">
        <Loaded query={models}>
          {(all) => (
            <ul className="card rows models" aria-label="On offer">
              {all.map((model, at) => (
                <ModelRow key={model.name} {...{ model, isPersonal }} isDefault={at === 0} onChange={show} />
              ))}
            </ul>
          )}
        </Loaded>
        <Loaded query={providers}>
          {(all) =>
            isPersonal ? (
              <AddModel
                providers={all}
                onAdd={(now) => {
                  show(now);
                  setAdded(now[0]?.name);
                }}
              />
            ) : (
              <Notice title="This server is shared, so only whoever runs it can add a model.">
                <p>Each form lets you choose among these. To use a key of your own, run Dissensus on your computer.</p>
              </Notice>
            )
          }
        </Loaded>
        <div role="status">
          {added && added === models.data?.[0]?.name && (
            <Notice title={`${modelName(added)} answered, and is now the default.`}>
              <Link href="/" ref={reveal}>
                Go to your meeting
              </Link>
            </Notice>
          )}
        </div>
      </div>
    </Page>
  );
}

interface RowProps {
  readonly model: OfferedModel;
  readonly isDefault: boolean;
  readonly isPersonal: boolean;
  onChange(models: OfferedModel[]): unknown;
}

function ModelRow({ model, isDefault, isPersonal, onChange }: RowProps): ReactNode {
  const { name, embedded, guided, added, estimates } = model;
  const test = usePost<{ name: string }>("/models/test");
  const choose = usePost<{ name: string }, OfferedModel[]>("/models/default", onChange);
  const remove = useMutation({
    mutationFn: () => ask<OfferedModel[]>(`/models${describeQuery({ name })}`, { method: "DELETE" }),
    onSuccess: onChange,
  });
  const words = modelName(name);
  const button = (action: string, isBusy: boolean, act: () => void): ReactNode => (
    <button type="button" className="button" aria-label={`${action}: ${words}`} onClick={() => isBusy || act()}>
      {isBusy && <span className="spinner" />} {action}
    </button>
  );
  return (
    <li className="stack tight">
      <div className="row">
        <h2>{words}</h2>
        {isDefault && <span className="badge good">Default</span>}
      </div>
      <p className="hint">
        {describeDestination(model)} {guided && "It is small, so code chooses its moves. "}
        {estimates &&
          `A meeting of three: ${describeWait(estimates.conference.seconds)} · ${describeCost(estimates.conference.cost)}.`}
      </p>
      <div className="row">
        {isPersonal && estimates && !isDefault && button("Use this", choose.isPending, () => choose.mutate({ name }))}
        {estimates && !embedded && button("Test", test.isPending, () => test.mutate({ name }))}
        {added && button("Remove", remove.isPending, () => remove.mutate())}
        <span role="status">{test.isSuccess && <span className="badge good">It answered</span>}</span>
      </div>
      <Failure error={findLatestError(test, choose, remove)} />
    </li>
  );
}
