//! Benchmarks: each feature beside its fastest peer.
