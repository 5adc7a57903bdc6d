// Command kube-apiserver is Kubernetes' own code for CRDs and custom resources, on an etcd.
//
// It stands in for the releases that have no packaged server, so that their answers can be recorded.
// It takes the flags that the test kit gives a real one, and ignores those that it has no use for.
package main

import (
	"log"
	"os"

	"github.com/spf13/pflag"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apiextensions-apiserver/pkg/cmd/server/options"
	generatedopenapi "k8s.io/apiextensions-apiserver/pkg/generated/openapi"
	"k8s.io/apiserver/pkg/authentication/request/bearertoken"
	"k8s.io/apiserver/pkg/authentication/token/tokenfile"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizerfactory"
	openapinamer "k8s.io/apiserver/pkg/endpoints/openapi"
	"k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/util/webhook"
	"k8s.io/client-go/kubernetes/scheme"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	settings := options.NewCustomResourceDefinitionsServerOptions(os.Stdout, os.Stderr)
	flags := pflag.NewFlagSet("kube-apiserver", pflag.ExitOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	settings.AddFlags(flags)
	tokens := flags.String("token-auth-file", "", "A CSV file of bearer tokens.")
	if err := flags.Parse(os.Args[1:]); err != nil {
		return err
	}

	config, err := configure(settings, *tokens)
	if err != nil {
		return err
	}
	completed := config.Complete()
	// It expects a server in front of it to list the API groups, which kubectl asks for.
	config.GenericConfig.EnableDiscovery = true
	crds, err := completed.New(server.NewEmptyDelegate())
	if err != nil {
		return err
	}
	return crds.GenericAPIServer.PrepareRun().RunWithContext(server.SetupSignalContext())
}

// configure leaves out all that would ask a cluster: admission, fairness and delegated authentication.
func configure(settings *options.CustomResourceDefinitionsServerOptions, tokens string) (*apiserver.Config, error) {
	recommended := settings.RecommendedOptions
	recommended.Admission = nil
	recommended.Authentication = nil
	recommended.Authorization = nil
	recommended.CoreAPI = nil
	recommended.Features.EnablePriorityAndFairness = false
	recommended.Etcd.StorageConfig.Prefix = "/registry"
	if err := settings.Complete(); err != nil {
		return nil, err
	}

	generic := server.NewRecommendedConfig(apiserver.Codecs)
	if err := settings.ServerRunOptions.ApplyTo(&generic.Config); err != nil {
		return nil, err
	}
	if err := recommended.ApplyTo(generic); err != nil {
		return nil, err
	}
	generic.MergedResourceConfig = apiserver.DefaultAPIResourceConfigSource()
	namer := openapinamer.NewDefinitionNamer(apiserver.Scheme, scheme.Scheme)
	generic.OpenAPIConfig = server.DefaultOpenAPIConfig(generatedopenapi.GetOpenAPIDefinitions, namer)
	generic.OpenAPIV3Config = server.DefaultOpenAPIV3Config(generatedopenapi.GetOpenAPIDefinitions, namer)

	users, err := tokenfile.NewCSV(tokens)
	if err != nil {
		return nil, err
	}
	generic.Authentication.Authenticator = bearertoken.New(users)
	generic.Authorization.Authorizer = authorizerfactory.NewPrivilegedGroups(user.SystemPrivilegedGroup)

	storage := options.NewCRDRESTOptionsGetter(*recommended.Etcd, generic.ResourceTransformers, generic.StorageObjectCountTracker)
	extra := apiserver.ExtraConfig{CRDRESTOptionsGetter: storage, ServiceResolver: webhook.NewDefaultServiceResolver()}
	return &apiserver.Config{GenericConfig: generic, ExtraConfig: extra}, nil
}
