import { defineFormat, type Format } from "../../../core/format.js";
import { quoted } from "../../../scenario/file/problem.js";
import { type AuthoredDeliberation, deliberationSchema, isTaken } from "./schema.js";

export const deliberationFormat: Format<AuthoredDeliberation> = defineFormat({
  authored: deliberationSchema,
  resolve(authored, complain) {
    const names = authored.roles.map((role) => (typeof role === "string" ? role : role.name));
    for (const [index, name] of names.entries()) {
      if (!isTaken(name, names.slice(0, index))) continue;
      complain(
        ["roles", index],
        `Another seat is already called ${quoted(name)}.`,
        "Give each role a name of its own.",
      );
    }
    return authored;
  },
});
