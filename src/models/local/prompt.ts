import { Template } from "@huggingface/jinja";
import type { LlamaModel, Token } from "node-llama-cpp";
import { DissensusError } from "../../core/errors.js";
import type { Message } from "../../core/model.js";
import { findPendingCloser } from "../reasoning.js";

export interface Prompt {
  readonly tokens: readonly Token[];
  /** How many of the tokens come before the last message, and so are likely to be asked for again. */
  readonly stable: number;
}

/** Turns messages, and the first words of the reply, into tokens. */
export type Prompter = (messages: readonly Message[], opening: string) => Prompt;

/** Stands for a message while the template runs, so that only the template's own text can become control tokens. */
const slot = (index: number): string => `\uE000${index}\uE001`;
const SLOT = /\uE000(\d+)\uE001/;

/** A template that writes today's date would give the same request another reply tomorrow. */
const TODAY = /strftime_now\([^)]*\)/g;
const FIXED_DATE = '"01 July 2025"';

export function createPrompter(model: LlamaModel): Prompter {
  const render = compile(model);
  return (messages, opening) => {
    const tokens: Token[] = [];
    let stable = 0;
    // Text between two control tokens is tokenized whole, as it was in training.
    let run = "";
    const flush = (): void => {
      for (const token of model.tokenize(run, false)) tokens.push(token);
      run = "";
    };
    for (const [index, piece] of render(messages).split(SLOT).entries()) {
      if (index % 2 === 1) {
        stable = tokens.length;
        run += messages[Number(piece)]?.content ?? "";
        continue;
      }
      let rest = piece;
      for (const token of model.tokenize(piece, true).filter((token) => isControl(model, token))) {
        const spelling = model.detokenize([token], true);
        const at = rest.indexOf(spelling);
        run += rest.slice(0, at);
        rest = rest.slice(at + spelling.length);
        flush();
        tokens.push(token);
      }
      run += rest;
    }
    run += opening;
    flush();
    const { bos, shouldPrependBosToken } = model.tokens;
    if (shouldPrependBosToken && bos !== null && tokens[0] !== bos) tokens.unshift(bos);
    return { tokens, stable };
  };
}

function isControl(model: LlamaModel, token: Token): boolean {
  return model.getTokenAttributes(token).control;
}

function compile(model: LlamaModel): (messages: readonly Message[]) => string {
  const source = model.fileInfo.metadata.tokenizer.chat_template;
  const remedy = "Use an instruct model whose chat template takes system, user and assistant messages.";
  if (!source) throw new DissensusError("input.model-unsupported", "This model has no chat template.", remedy);
  let template: Template | undefined;
  return (messages) => {
    try {
      template ??= new Template(source.replace(TODAY, FIXED_DATE));
      const prompt = template.render({
        messages: messages.map(({ role }, index) => ({ role, content: slot(index) })),
        add_generation_prompt: true,
        // Qwen3 and its like would spend the whole reply on reasoning.
        enable_thinking: false,
        bos_token: model.tokens.bosString ?? "",
        eos_token: model.tokens.eosString ?? "",
      });
      // Some templates open the reasoning whatever they are told, and the reply would then be taken for an answer.
      const closer = findPendingCloser(prompt);
      return closer ? `${prompt}\n${closer}\n\n` : prompt;
    } catch (cause) {
      const message = `The model's chat template failed: ${(cause as Error).message}`;
      throw new DissensusError("model.template", message, remedy, { cause });
    }
  };
}
