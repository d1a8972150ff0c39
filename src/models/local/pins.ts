type Checksums = Readonly<Record<string, string>>;

const SMOLLM2_TOKENIZER = {
  "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
  "tokenizer_config.json": "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
};

/** The sha256 of every file of the models that were measured, by lower-case repo, so that no mirror can swap them. */
export const PINS: ReadonlyMap<string, Checksums> = new Map<string, Checksums>([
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
  [
    "huggingfacetb/smollm3-3b",
    {
      "chat_template.jinja": "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39",
      "config.json": "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1",
      "model-00001-of-00002.safetensors": "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
      "model-00002-of-00002.safetensors": "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
      "tokenizer.json": "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005",
      "tokenizer_config.json": "59a64b39f05ee0acf7479bbccf99a44d9e481c1a4a494eb03838ae3c35eb29be",
    },
  ],
]);
