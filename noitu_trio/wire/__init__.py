"""The protobuf contract: requests in, and one rendering for each recipient out."""

PROTOCOL_VERSION = 2
