mod harness;
mod lockstep;
mod scenarios;
mod server;
mod versions;
