swarm:
  roles:
    - { name: planner, tools: [task_split] }
    # One executor at a time, so that the order of their replies cannot change the log.
    - { name: executor, tools: [code_gen, shell, search], concurrency: 1 }
    - { name: reviewer, tools: [run_tests, lint] }
  protocol:
    max_revision_rounds: 2
    arbitration: { on_conflict: planner_decides }
