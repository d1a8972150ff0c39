const SMOLLM2_TOKENIZER = {
  "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
  "tokenizer_config.json": "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
};

/** The sha256 of every file of the models that were measured, by lower-case repo, so that no mirror can swap them. */
export const PINS: ReadonlyMap<string, Readonly<Record<string, string>>> = new Map([
  [
    "huggingfacetb/smollm2-135m-instruct",
    {
      ...SMOLLM2_TOKENIZER,
      "config.json": "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
      "model.safetensors": "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
    },
  ],
  [
    "huggingfacetb/smollm2-360m-instruct",
    {
      ...SMOLLM2_TOKENIZER,
      "config.json": "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee",
      "model.safetensors": "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
    },
  ],
  [
    "huggingfacetb/smollm2-1.7b-instruct",
    {
      ...SMOLLM2_TOKENIZER,
      "config.json": "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
      "model.safetensors": "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
    },
  ],
]);
