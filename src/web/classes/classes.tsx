import { type ReactNode, useMemo } from "react";
import { Link } from "wouter";
import type { ListedClass } from "../../app/classes/teacher.js";
import type { ExampleScenario } from "../../app/service/scenarios.js";
import { useGet } from "../api/queries.js";
import { changeQuery, useQueryString } from "../parts/address.js";
import { ModelField, SelectField } from "../parts/fields.js";
import { Page } from "../parts/frame.js";
import { useKept } from "../parts/kept.js";
import { Loaded } from "../parts/states.js";
import { count, formatDate } from "../parts/words.js";
import { ClassForm } from "./form.js";

export function ClassesPage(): ReactNode {
  const classes = useGet<ListedClass[]>("/classes");
  const examples = useGet<ExampleScenario[]>("/scenarios", { staleTime: Infinity }).data ?? [];
  const scenario = useQueryString().case ?? "salary";
  const [model, setModel] = useKept<string>("class.model");
  const request = useMemo(() => ({ scenario, model }), [scenario, model]);
  return (
    <Page
      narrow
      title="Classes"
      lead="Give one case to a class. Each student plays it alone, on a link of their own, and you see how everyone did."
    >
      <div className="stack loose">
        <Loaded query={classes}>
          {(all) =>
            all.length > 0 && (
              <ul className="card rows">
                {all.map(({ id, title, size, createdAt }) => (
                  <li key={id}>
                    <Link href={`/classes/${id}`}>
                      <span className="grow">
                        <b>{title}</b>
                        <small>
                          {count(size, "student")} · {formatDate(createdAt)}
                        </small>
                      </span>
                    </Link>
                  </li>
                ))}
              </ul>
            )
          }
        </Loaded>
        <ClassForm className="card" request={request}>
          <h2>A new class</h2>
          <SelectField
            label="Case"
            hint={
              <>
                For a case of your own, <Link href="/scenario">open it</Link> and choose Take a seat.
              </>
            }
            choices={examples.flatMap(({ name, title, hasCoach }) => (hasCoach ? [[name, title] as const] : []))}
            value={scenario}
            onChange={(name) => changeQuery({ case: name }, { replace: true })}
          />
          <ModelField value={model} onChange={setModel} />
        </ClassForm>
      </div>
    </Page>
  );
}
