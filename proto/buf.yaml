version: v2
lint:
  use: [STANDARD]
breaking:
  use: [FILE]
  # No Go code is generated from this schema, so it names no Go package.
  except: [FILE_SAME_GO_PACKAGE]
