from ninja import NinjaAPI

from pbbl.api import rules

api = NinjaAPI(title="PBBL League", version="1", urls_namespace="api", docs_url=None)
api.add_router("/rules", rules.router)
