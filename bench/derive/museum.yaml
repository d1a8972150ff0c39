title: The county museum
situation: In this fiction, the county museum has lost a third of its grant, and its trustees meet to settle next year's plan.
topics:
  - id: entry
    question: What do visitors pay?
    options: { free: Free entry for all, tourists: A charge for tourists only, everyone: A ticket for every visitor }
  - id: bronzes
    question: What becomes of the bronzes that were taken abroad in wartime?
    options: { keep: They stay on display here, return: They go back to their homeland, sell: They are sold at auction }
actors:
  - name: Odette Franklyn
    stance: A museum is a promise to the poorest child in town. I run the schools programme, and nobody should ever be stopped at our door for want of a coin. I cannot teach children honesty beside a case of loot.
    positions: { entry: free, bronzes: return }
  - name: Barnaby Quist
    stance: Sentiment does not mend a roof. I am the treasurer. Whoever uses this building should help to pay for it, wherever they live, and anything that would fetch millions is wasted in a glass case.
    positions: { entry: everyone, bronzes: sell }
  - name: Marguerite Oduya
    stance: I am the mayor. Our residents have paid once already through their taxes, but the coach parties have not. Those coaches come for one room, and I will not see it emptied.
    positions: { entry: tourists, bronzes: keep }
