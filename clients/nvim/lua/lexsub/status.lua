--- Each server's latest `lexsub/status`, by client id.
---@type table<integer, { state: string, language: string?, device: string?, message: string }>
return {}
