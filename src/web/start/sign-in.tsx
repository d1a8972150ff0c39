import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Refusal, send, TOKEN } from "../api/request.js";
import { Form, TextField } from "../parts/fields.js";
import { Page } from "../parts/frame.js";

export function SignInPage(): ReactNode {
  const [typed, setTyped] = useState("");
  const signIn = useMutation({
    async mutationFn(token: string) {
      const wrong = new Refusal(
        "access.token",
        "That is not one of this server's tokens.",
        "Ask whoever runs it for one.",
      );
      if (/[^!-~]/.test(token)) throw wrong;
      await send("/runs?limit=1", { token }).catch((error: Refusal) =>
        Promise.reject(/^access\.(token|seat)/.test(error.code) ? wrong : error),
      );
      localStorage.setItem(TOKEN, token);
      location.reload();
    },
  });
  return (
    <Page title="Sign in" lead="This server needs a token. If you were invited to a seat, open your own link." narrow>
      <Form className="card" posting={signIn} action="Sign in" onSubmit={() => signIn.mutate(typed.trim())}>
        <TextField
          required
          type="password"
          autoComplete="current-password"
          label="Token"
          hint="This browser keeps it, and whatever you have not sent, until you sign out."
          value={typed}
          onChange={setTyped}
        />
      </Form>
    </Page>
  );
}
