- id: turbohtml-check
  name: check structured data
  description: Check the JSON-LD, Microdata, RDFa and link-preview tags in HTML and JSON-LD files.
  entry: turbohtml-lexbor --check
  args: [--severity, warning]
  language: python
  files: (?i)\.(x?html?|jsonld)$
  require_serial: true  # the command uses every core itself
