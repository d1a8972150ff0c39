import { type ReactNode, useId, useState } from "react";
import type { OfferedModel, OfferedProvider } from "../../app/service/models.js";
import type { ModelRequest } from "../../app/service/requests.js";
import { usePost } from "../api/queries.js";
import { Form, SelectField, TextField } from "../parts/fields.js";
import { useKept } from "../parts/kept.js";
import { PROVIDERS } from "../parts/providers.js";

interface AddProps {
  readonly providers: readonly OfferedProvider[];
  onAdd(models: OfferedModel[]): void;
}

type Typed = Omit<ModelRequest, "key">;

const BLANK: Typed = { provider: "anthropic", id: "" };

export function AddModel({ providers, onAdd }: AddProps): ReactNode {
  // A key may be pasted into the wrong field, so these go when the tab closes.
  const [typed = BLANK, setTyped] = useKept<Typed>("model", sessionStorage);
  // The one thing typed that a reload forgets, since the browser must never store it.
  const [key, setKey] = useState("");
  const suggestions = useId();
  const { provider, id, baseUrl = "" } = typed;
  const { needsKey, needsAddress, models = [] } = providers.find(({ kind }) => kind === provider) ?? {};
  const add = usePost<ModelRequest, OfferedModel[]>("/models", (all) => {
    setTyped(undefined);
    setKey("");
    onAdd(all);
  });

  function changeProvider(kind: string): void {
    // A key for one provider must not go to the next.
    setKey("");
    add.reset();
    setTyped({ provider: kind as Typed["provider"], id: "" });
  }

  return (
    <Form
      className="card"
      posting={add}
      action="Test and use it"
      beside={<small>The test is one short request.</small>}
      onSubmit={() => add.mutate({ provider, id, key, baseUrl: needsAddress ? baseUrl : undefined })}
    >
      <h2>Add a model</h2>
      <div className="columns">
        <SelectField label="Provider" choices={Object.entries(PROVIDERS)} value={provider} onChange={changeProvider} />
        <TextField
          required
          list={suggestions}
          spellCheck={false}
          autoCapitalize="none"
          label="Model's name"
          hint="As its provider lists it."
          value={id}
          onChange={(id) => setTyped({ ...typed, id })}
        />
      </div>
      <datalist id={suggestions}>
        {models.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
      {needsAddress && (
        <TextField
          required
          type="url"
          label="Address"
          placeholder="http://localhost:8000/v1"
          value={baseUrl}
          onChange={(baseUrl) => setTyped({ ...typed, baseUrl })}
        />
      )}
      <TextField
        required={needsKey}
        type="password"
        label={needsKey ? "Key" : "Key, if one is needed"}
        hint="It is kept in a file on this computer that only you can read, and is sent only to this provider. To replace a key, add the model again."
        value={key}
        onChange={setKey}
      />
    </Form>
  );
}
