# `make docs`. The guides are the Markdown files in docs/; scripts/manual.py adds the reference and the contents.
site_name: turbohtml
site_dir: build/docs
use_directory_urls: false
hooks: [scripts/manual.py]
theme:
  name: readthedocs
  highlightjs: false
markdown_extensions:
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences
validation:
  anchors: warn
  unrecognized_links: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            extensions: [scripts/compiled_docstrings.py]
            docstring_style: null
            filters: ["!^(_|TYPE_CHECKING)"]
            members_order: source
            separate_signature: true
            show_if_no_docstring: true
            show_bases: false
            show_labels: false
            show_root_heading: true
            show_root_full_path: false
            show_signature_annotations: true
            show_source: false
            inherited_members: true
            heading_level: 1
