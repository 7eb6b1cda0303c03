//! Errors, as JSON with the cause.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::job::json_response;
use crate::format::ReadError;
use crate::reply::{INVALID, Verdict};

/// Why a request gets no answer.
pub(super) struct Refusal {
    code: StatusCode,
    body: Value,
}

impl Refusal {
    pub fn new(code: StatusCode, message: impl ToString) -> Refusal {
        let status = match code {
            StatusCode::FORBIDDEN => "forbidden",
            StatusCode::SERVICE_UNAVAILABLE => "busy",
            StatusCode::INTERNAL_SERVER_ERROR => "failed",
            _ => INVALID,
        };
        Refusal { code, body: json!({ "status": status, "message": message.to_string() }) }
    }

    pub fn invalid(message: impl ToString) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, message)
    }

    /// What the command line prints for a puzzle that it cannot work on.
    pub fn at_line(line: u64, message: impl ToString) -> Refusal {
        Refusal { code: StatusCode::BAD_REQUEST, body: json!(Verdict::invalid(line, message)) }
    }

    /// For routes whose answer has no way to say that time ran out.
    pub fn timeout(message: impl ToString) -> Refusal {
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message).with("status", "timeout")
    }

    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Refusal {
        self.body[field] = value.into();
        self
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Refusal {
        Refusal::at_line(error.line(), error.message())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.code, json_response(&self.body)).into_response()
    }
}
