// This program uses the client that oapi-codegen generates beside it from the API's description.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"

	_ "github.com/oapi-codegen/runtime" // the generated code needs it, and `go mod tidy` cannot see that
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	client := must(NewClientWithResponses(os.Getenv("MEDYA_API"), WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
		r.Header.Set("Authorization", os.Getenv("AUTHORIZATION"))
		return nil
	})))
	customer := must(client.AddCustomerWithResponse(ctx, CustomerRequest{Name: "Zeytin Birliği"})).JSON201
	fmt.Println("customer", customer.Name, "on", customer.Plan)

	draft := WatchRequest{Name: "zeytin", Query: "zeytinyağı", Customer: &customer.Name}
	watch := must(client.AddWatchWithResponse(ctx, draft)).JSON201
	fmt.Println("watch", watch.Name, "found", watch.Found)
	fmt.Println("problem", *must(client.AddWatchWithResponse(ctx, draft)).ApplicationproblemJSONDefault.Status)

	for _, mention := range must(client.ListMentionsWithResponse(ctx, &ListMentionsParams{Watch: &watch.Id})).JSON200.Mentions {
		fmt.Println("mention", mention.Title)
	}
	fmt.Println("feeds", must(client.ListFeedsWithResponse(ctx, nil)).JSON200.Total)
}
