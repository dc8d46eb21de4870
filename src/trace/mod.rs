//! Reading event logs, and running monitors over them.
