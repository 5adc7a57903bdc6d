//! Tries each way of getting crdc that the README offers, from a copy of the last commit.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::package::{self, LIBRARIES};
use crate::{Outcome, cargo, root, run as must};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn run() -> Outcome {
    // Outside the workspace, where neither its manifest nor its Cargo settings are found.
    let scratch = Scratch(env::temp_dir().join(format!("crdc-install-{}", std::process::id())));
    let checkout = scratch.0.join("checkout");
    must(Command::new("git").args(["clone", "--quiet"]).arg(root()).arg(&checkout))?;
    let url = format!("file://{}", checkout.display());

    scratch.use_from_other_crates(&url)?;
    must(scratch.install("from-git").args(["--git", &url, "crdc"]))?;
    scratch.install_packages(&checkout)?;
    fs::remove_dir_all(&checkout)?;
    fs::remove_dir_all(scratch.0.join("packages"))?;
    ["from-git", "from-packages"].into_iter().try_for_each(|name| scratch.exercise(name))?;
    println!("every way of installing works");
    Ok(())
}

struct Scratch(PathBuf);

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

impl Scratch {
    /// One build folder serves every step, and is kept for the next run.
    fn cargo(&self, folder: &Path) -> Command {
        let mut command = cargo();
        command
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", root().join("target/install"))
            .env("CARGO_PROFILE_DEV_DEBUG", "false");
        command.env_remove("K8S_OPENAPI_ENABLED_VERSION").arg("--quiet");
        command
    }

    fn install(&self, name: &str) -> Command {
        let mut command = self.cargo(&self.0);
        command.args(["install", "--debug", "--root", name]);
        command
    }

    fn install_packages(&self, checkout: &Path) -> Outcome {
        let packages = self.0.join("packages");
        fs::create_dir_all(&packages)?;
        package::run(self.cargo(checkout), checkout)?;
        for name in LIBRARIES.into_iter().chain(["crdc"]) {
            let archive = root().join(format!("target/install/package/{name}-{VERSION}.crate"));
            must(Command::new("tar").arg("xzf").arg(archive).current_dir(&packages))?;
        }
        let mut install = self.install("from-packages");
        for name in LIBRARIES {
            install.arg(format!("--config=patch.crates-io.{name}.path='{}/{name}-{VERSION}'", packages.display()));
        }
        must(install.args(["--path", &format!("packages/crdc-{VERSION}")]))
    }

    /// Runs `generate`, `build` and `validate`, and builds a program from two generated crates.
    fn exercise(&self, name: &str) -> Outcome {
        let (home, crds, examples) = (self.0.join(name), root().join("crds"), root().join("examples"));
        let crdc = |subcommand: &str| {
            let mut command = Command::new(home.join("bin/crdc"));
            command.current_dir(&home).env("CRDC_CACHE", root().join("target/install/cache")).arg(subcommand);
            command
        };
        must(crdc("build").arg(&crds).args(["--profile", "dev", "--output", "validator"]))?;
        must(Command::new(home.join("validator")).arg("validate").arg(&examples))?;
        must(crdc("validate").arg("--crds").arg(&crds).arg(&examples))?;
        must(crdc("generate").arg(crds.join("tenant.yaml")).args(["--out", "accounts", "--name", "accounts"]))?;
        let second = ["--out", "topics", "--name", "topics", "--runtime", "path:accounts/runtime"];
        must(crdc("generate").arg(crds.join("topic.yaml")).args(second))?;
        let main = "assert!(accounts::accounts_example_com::v1::Tenant::partial(\"a\").validate().is_err());
                    assert!(topics::messaging_example_com::v1::Topic::partial(\"a\").validate().is_err());";
        self.program(&home.join("both"), "accounts = { path = '../accounts' }\ntopics = { path = '../topics' }", main)
    }

    fn use_from_other_crates(&self, url: &str) -> Outcome {
        let folder = self.0.join("user");
        fs::create_dir_all(folder.join("crds"))?;
        fs::copy(root().join("crds/tenant.yaml"), folder.join("crds/tenant.yaml"))?;
        fs::write(
            folder.join("build.rs"),
            "fn main() -> Result<(), crdc::Error> { crdc::Config::new(\"crds\").build() }",
        )?;
        let dependencies = format!(
            "crdc-generated = {{ git = '{url}' }}\ncrdc-runtime = {{ git = '{url}' }}\n\
             [build-dependencies]\ncrdc = {{ git = '{url}', default-features = false }}"
        );
        let main = r#"mod crds { include!(concat!(env!("OUT_DIR"), "/crds/mod.rs")); }
                      let own = crds::accounts_example_com::v1::Tenant::partial("a").validate();
                      assert!(own.is_err());
                      assert_eq!(own, crdc_generated::accounts_example_com::v1::Tenant::partial("a").validate());"#;
        self.program(&folder, &dependencies, main)
    }

    fn program(&self, folder: &Path, dependencies: &str, main: &str) -> Outcome {
        let kubernetes = "k8s-openapi = { version = '0.29', features = ['latest'] }";
        fs::create_dir_all(folder.join("src"))?;
        fs::write(
            folder.join("Cargo.toml"),
            format!("[package]\nname = 'user'\nedition = '2024'\n[dependencies]\n{kubernetes}\n{dependencies}"),
        )?;
        fs::write(folder.join("src/main.rs"), format!("#![deny(warnings)]\nfn main() {{ {main} }}"))?;
        must(self.cargo(folder).arg("run"))
    }
}
