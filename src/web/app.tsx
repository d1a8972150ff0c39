import { type ReactNode, useEffect } from "react";
import { Link, Route, Router, Switch } from "wouter";
import { useModels } from "./api/queries.js";
import { ClassPage } from "./classes/class.js";
import { ClassesPage } from "./classes/classes.js";
import { StudentPage } from "./classes/student.js";
import { ExamplePage, NewScenarioPage, ScenarioPage } from "./editor/pages.js";
import { saveLeftovers } from "./editor/saving/sessions.js";
import { LibraryPage } from "./library/library.js";
import { ModelsPage } from "./models/models.js";
import { BASE } from "./parts/address.js";
import { Frame, Navigation, Page } from "./parts/frame.js";
import { ProtocolViews } from "./parts/protocol-view.js";
import { Empty } from "./parts/states.js";
import { PreparationPage } from "./prepare/preparation.js";
import { BLANK, ChallengePage, findView } from "./protocols.js";
import { RunPage } from "./run/run.js";
import { PractisePage } from "./seat/practise.js";
import { SeatPage } from "./seat/seat.js";
import { DraftPage } from "./start/draft.js";
import { HomePage } from "./start/home.js";
import { RehearsePage } from "./start/rehearse.js";
import { SignInPage } from "./start/sign-in.js";
import { StudyPage } from "./study/study.js";

export function App(): ReactNode {
  return (
    <Router base={BASE}>
      <Switch>
        <Route path="/seat">
          <Frame>
            <SeatPage />
          </Frame>
        </Route>
        <Route path="/student">
          <Frame>
            <StudentPage />
          </Frame>
        </Route>
        <Route>
          <ProtocolViews value={findView}>
            <Operator />
          </ProtocolViews>
        </Route>
      </Switch>
    </Router>
  );
}

function Operator(): ReactNode {
  const { error, isSuccess } = useModels();
  useEffect(() => {
    if (isSuccess) saveLeftovers();
  }, [isSuccess]);
  if (error?.code === "access.token") {
    return (
      <Frame>
        <SignInPage />
      </Frame>
    );
  }
  return (
    <Frame navigation={<Navigation />}>
      <Switch>
        <Route path="/" component={HomePage} />
        <Route path="/preparations/:id/:tab?">
          {({ id, tab }) => <PreparationPage key={id} id={id} tab={tab ?? ""} />}
        </Route>
        <Route path="/challenge" component={ChallengePage} />
        <Route path="/rehearse" component={RehearsePage} />
        <Route path="/scenario">
          <NewScenarioPage text={BLANK} kicker="A new scenario · saved as you type" />
        </Route>
        <Route path="/scenarios/:id">{({ id }) => <ScenarioPage id={id} />}</Route>
        <Route path="/examples/:name">{({ name }) => <ExamplePage key={name} name={name} />}</Route>
        <Route path="/drafts/:id">{({ id }) => <DraftPage key={id} id={id} />}</Route>
        <Route path="/practise/:name">{({ name }) => <PractisePage key={name} name={name} />}</Route>
        <Route path="/models" component={ModelsPage} />
        <Route path="/classes" component={ClassesPage} />
        <Route path="/classes/:id/:tab?">{({ id, tab }) => <ClassPage key={id} id={id} tab={tab ?? ""} />}</Route>
        <Route path="/library" component={LibraryPage} />
        <Route path="/runs" component={LibraryPage} />
        <Route path="/runs/:id/:tab?">{({ id, tab }) => <RunPage key={id} id={id} tab={tab ?? ""} />}</Route>
        <Route path="/studies/:id/:tab?">{({ id, tab }) => <StudyPage key={id} id={id} tab={tab ?? ""} />}</Route>
        <Route>
          <Page title="There is no such page" narrow>
            <Empty title="The address may be mistyped, or cut short.">
              <Link href="/">Go to the start</Link>
            </Empty>
          </Page>
        </Route>
      </Switch>
    </Frame>
  );
}
