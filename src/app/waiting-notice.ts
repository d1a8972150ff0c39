import type { CallContext, Model, OnProgress } from "../core/model.js";

/** The embedded model often takes a quarter of a minute to read a prompt. */
const FIRST_NOTICE_SECONDS = { local: 40, served: 10 };

/** Says so when a model has been silent for long. The wait doubles after each notice, so that they stay few. */
export function withWaitingNotice(model: Model, name: string, onProgress: OnProgress): Model {
  let [calls, seconds, heardAt] = [0, FIRST_NOTICE_SECONDS[name.startsWith("local:") ? "local" : "served"], 0];
  let timer: NodeJS.Timeout | undefined;

  function wait(): void {
    clearTimeout(timer);
    if (calls === 0) return;
    timer = setTimeout(notify, heardAt + seconds * 1000 - Date.now()).unref();
  }

  function notify(): void {
    onProgress({
      task: `Still waiting for ${name}, which has not answered for ${seconds} s. It may be loading, or slow.`,
    });
    seconds *= 2;
    wait();
  }

  function hear(): void {
    heardAt = Date.now();
    wait();
  }

  function watch<T>(context: CallContext, call: (context: CallContext) => Promise<T>): Promise<T> {
    if (calls++ === 0) hear();
    const onText = (text: string): void => {
      hear();
      context.onText?.(text);
    };
    return call({ ...context, onText: context.onText && onText }).finally(() => {
      calls--;
      hear();
    });
  }

  return {
    say: (request, context) => watch(context, (watched) => model.say(request, watched)),
    weigh: (questions, context) => watch(context, (watched) => model.weigh(questions, watched)),
    close: () => model.close(),
  };
}
