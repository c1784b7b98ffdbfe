"""Where log lines go, and how they look."""

import logging
import sys

import structlog


def configure_logging(log_format: str | None) -> None:
    # Plain tracebacks in both: a richer one shows local variables, and so chat and tokens.
    as_text = structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty(),
        pad_level=False,
        pad_event_to=0,
        exception_formatter=structlog.dev.plain_traceback,
    )
    as_json: list[structlog.typing.Processor] = [
        structlog.processors.format_exc_info,
        structlog.processors.JSONRenderer(),
    ]
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="%Y-%m-%dT%H:%M:%SZ"),
            *(as_json if log_format == "json" else [as_text]),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    # Libraries' own lines would only repeat ours, in another format.
    logging.getLogger().addHandler(logging.NullHandler())
