mod harness;
mod lockstep;
mod samples;
mod scenarios;
mod server;
mod versions;
