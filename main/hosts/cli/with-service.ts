import { createService, type Service } from '../../app.ts'
import { dataHome } from '../../platform/home.ts'
import { note } from '../../platform/terminal.ts'

export async function withService<Result>(work: (service: Service) => Promise<Result>): Promise<Result> {
  const service = createService({ home: dataHome() })
  service.subscribe((event) => {
    if (event.type === 'notice') note(event.notice.message)
  })
  try {
    return await work(service)
  } finally {
    await service.close()
  }
}
