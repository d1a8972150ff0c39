# A real committee's decision, from what was public on 12 June 2026, with names changed. docs/validation.md has the
# sources and the ending. A model wrote these cards, as paraphrases; they are not anyone's own words.
title: Typed source in installed packages
situation: >-
  Keel is a widely used open-source runtime. It runs files in the typed language Quill by erasing their types, but refuses to
  do so inside the folder of installed packages, so that nobody publishes uncompiled Quill to the public registry. Workspaces
  that link their own packages already work. Users complain that deployment tools copy those packages into the folder, where
  they then fail. Two earlier attempts to relax the ban, in 2024 and this month, did not land. Ines Varga now proposes an opt-in,
  experimental flag for packages whose manifest says "private", which the registry's clients refuse to publish. The project
  seeks consensus. While any maintainer objects, only a vote of its steering committee can land a change. Without one, the ban stays.
rule: majority
rounds: 3
chair: { name: Chair }
topics:
  - id: ban
    question: What becomes of the ban on erasing types in installed packages?
    options:
      keep: Keep the ban, and leave it to add-on loaders
      private: An experimental flag, for private packages only
      flag: An experimental flag, for every package
      lift: Lift the ban
actors:
  - name: Ines Varga
    stance: I maintain type erasure. Private packages should work behind a flag, without opening the public registry to uncompiled source. I want the Quill team to agree first.
    positions: { ban: private }
    concerns:
      - topic: ban
        for: private
        text: A workspace that runs in development fails once a deployment tool copies its packages, and users keep reporting it.
      - topic: ban
        for: private
        text: The patch now stops a public package from smuggling in a private manifest, which was the worry last time.
  - name: Tomas Reyl
    stance: I sit on the steering committee. The private-only check worked for me in 2024, and I have approved this patch.
    positions: { ban: private }
    concerns:
      - topic: ban
        against: lift
        text: I see the Quill team's problems, and was content to put public publishing out of scope when erasure began.
  - name: Odile Marsh
    stance: I sit on the steering committee, and I do not think that this flag is worth having.
    positions: { ban: keep }
    concerns:
      - topic: ban
        against: private
        text: The private field does not reliably tell whether a package came from a registry.
      - topic: ban
        against: private
        text: It adds much complexity, when users can add a loader or keep their code out of that folder.
  - name: Piet Okafor
    votes: 0
    stance: I lead the Quill compiler team. Uncompiled Quill must not spread on the public registry, as we say each time that this comes up.
    positions: { ban: keep }
    concerns:
      - topic: ban
        against: lift
        text: Published source makes every user's compiler check other people's code, slowly and under settings that it was not written for.
      - topic: ban
        against: private
        text: Workspaces use links and already work. In 2024 I thought an exception a poor idea, though not for ever.
  - name: Gil Navarro
    votes: 0
    stance: I work on Keel's module loaders, and have opposed this ban from the start. It is the wrong cure for the compiler's problem.
    positions: { ban: lift }
    concerns:
      - topic: ban
        for: lift
        text: Keel has no technical trouble with typed packages from any source. The compiler could erase their types as Keel does.
      - topic: ban
        for: lift
        text: There are many sound reasons to run typed files from that folder, and workspaces are only one.
